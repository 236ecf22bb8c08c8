"""From a model's name to its provider, its key and its prices."""

import os
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from genai_prices import calc_price
from pydantic_ai.models import Model
from pydantic_ai.usage import RequestUsage

from visaudit.models.failures import ModelUnusable
from visaudit.models.records import ModelSpec

KEY_VARIABLES = {
    "openai": ("OPENAI_API_KEY",),
    "anthropic": ("ANTHROPIC_API_KEY",),
    "google": ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    "mistral": ("MISTRAL_API_KEY",),
}
# Given no key at all, the providers' libraries would fetch the real one from the environment.
_NO_KEY = "none"


@dataclass(frozen=True)
class Endpoint:
    provider: str
    name: str
    spec: ModelSpec
    key: str = field(repr=False)

    def connect(self) -> Model:
        """Imports only this provider's library, as each takes a second or so."""
        name, key, url = self.name, self.key, self.spec.base_url
        if self.provider == "anthropic":
            from pydantic_ai.models.anthropic import AnthropicModel
            from pydantic_ai.providers.anthropic import AnthropicProvider

            return AnthropicModel(name, provider=AnthropicProvider(api_key=key, base_url=url))
        if self.provider == "google":
            from pydantic_ai.models.google import GoogleModel
            from pydantic_ai.providers.google import GoogleProvider

            return GoogleModel(name, provider=GoogleProvider(api_key=key, base_url=url))
        if self.provider == "mistral":
            from pydantic_ai.models.mistral import MistralModel
            from pydantic_ai.providers.mistral import MistralProvider

            return MistralModel(name, provider=MistralProvider(api_key=key, base_url=url))

        from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
        from pydantic_ai.providers.openai import OpenAIProvider
        from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

        if url is None:
            return OpenAIResponsesModel(name, provider=OpenAIProvider(api_key=key))
        server = OpenAICompatibleProvider("openai-compatible", base_url=url, api_key=key)
        return OpenAIChatModel(name, provider=server)

    def cost(self, usage: RequestUsage) -> float | None:
        """US dollars, or None where the price is unknown."""
        if prices := self.spec.prices:
            return (usage.input_tokens * prices.input + usage.output_tokens * prices.output) / 1e6
        if self.spec.base_url:  # A name on another server says nothing of its price.
            return None
        try:
            return float(calc_price(usage, self.name, provider_id=self.provider).total_price)
        except LookupError:
            return None


def locate(spec: ModelSpec) -> Endpoint:
    """Without a key: enough to know its prices."""
    provider, _, name = spec.name.partition(":")
    if spec.base_url is not None:
        _check_url(spec.base_url)
        if provider not in KEY_VARIABLES or not name:
            provider, name = "openai", spec.name
    if provider not in KEY_VARIABLES or not name:
        raise ModelUnusable(
            f"Name the model as provider:name, not {spec.name!r}. The providers are "
            f"{', '.join(KEY_VARIABLES)}; for any OpenAI-compatible server, give --base-url."
        )
    return Endpoint(provider, name, spec, _NO_KEY)


def find_endpoint(spec: ModelSpec, key_variable: str | None = None) -> Endpoint:
    endpoint = locate(spec)
    if spec.base_url and not key_variable:  # A provider's key goes elsewhere only on request.
        return endpoint
    variables = (key_variable,) if key_variable else KEY_VARIABLES[endpoint.provider]
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            return replace(endpoint, key=key)
    if key_variable:  # Not quoted, in case it is the key itself.
        raise ModelUnusable(
            "--api-key-env must be the name of an environment variable that is set."
        )
    raise ModelUnusable(f"{spec.name} needs an API key: set {variables[0]}.")


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ModelUnusable("--base-url must be an address such as http://localhost:8000/v1.")
    if "@" in parts.netloc or parts.query:
        raise ModelUnusable(
            "--base-url is stored with the results, so it can't hold a password or a query. "
            "Pass a key with --api-key-env."
        )
