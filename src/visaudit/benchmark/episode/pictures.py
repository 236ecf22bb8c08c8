"""Any image that an agent makes, as a PNG that every provider accepts."""

import io

from PIL import Image

from visaudit.benchmark.episode.workspace import ToolError

MAX_PIXELS = 50_000_000
# Anthropic's limits are the tightest: 2,000 pixels among many images, and 5 MB in base64.
LONGEST_SIDE = 2000
MAX_BYTES = 3_500_000
SHORTEST_SIDE = 32


def viewable(content: bytes) -> bytes:
    image = _decode(content)
    opaque = not image.has_transparency_data or (
        image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255
    )
    plain = image.format == "PNG" and opaque and not getattr(image, "is_animated", False)
    side = LONGEST_SIDE
    while not plain or max(image.size) > side or len(content) > MAX_BYTES:
        image = image.convert("RGBA")
        image.thumbnail((side, side))
        page = Image.new("RGB", image.size, "white")  # Some providers show transparency as black.
        page.paste(image, mask=image)
        page.save(buffer := io.BytesIO(), "PNG")
        content, plain = buffer.getvalue(), True
        if len(content) > MAX_BYTES:
            side = max(image.size) * 2 // 3
    if min(image.size) < SHORTEST_SIDE:
        raise ToolError(f"The image is too small or thin to view: {image.width}x{image.height}.")
    return content


def _decode(content: bytes) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(content), formats=["PNG", "JPEG"])
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.load()
    except Image.DecompressionBombError:
        raise ToolError(f"The image has over {MAX_PIXELS:,} pixels. Save it smaller.") from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises all three for damaged files.
        raise ToolError("That is not a whole PNG or JPEG image.") from None
    return image
