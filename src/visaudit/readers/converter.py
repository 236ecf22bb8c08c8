"""Call vl-convert, which loads nothing that a chart names.

Only a confined child may call this: vl-convert starts threads, which a fork would lose. The
sandbox also runs this file as a worker's code, so it can import nothing of VisAudit's.
"""

import json
import os


def convert(task: str, spec: str) -> bytes:
    """Give Vega's `scene` or `png`. Any other task is the version of Vega-Lite to compile."""
    try:
        import vl_convert
    except ImportError:
        raise ImportError("Altair's charts need VisAudit's `altair` extra") from None
    # Vega reads some spellings of a date as local time and others as UTC. In UTC they agree.
    zone, os.environ["TZ"] = os.environ.get("TZ"), "UTC"
    try:
        if task == "png":
            return bytes(vl_convert.vega_to_png(spec, scale=1.5, allowed_base_urls=[]))
        if task == "scene":
            return json.dumps(vl_convert.vega_to_scenegraph(spec, allowed_base_urls=[])).encode()
        return json.dumps(vl_convert.vegalite_to_vega(spec, vl_version=task)).encode()
    except ValueError as error:
        raise ValueError(str(error).partition("\n    at ")[0]) from None
    finally:
        del os.environ["TZ"]
        os.environ.update({} if zone is None else {"TZ": zone})
