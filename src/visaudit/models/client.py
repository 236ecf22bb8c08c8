"""A model behind blocking calls that any number of threads may make at once."""

import random
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import Self

from anyio.from_thread import start_blocking_portal
from pydantic_ai import exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition
from pydantic_ai.usage import RequestUsage

from visaudit.models.conversation import Conversation, as_reply
from visaudit.models.failures import (
    ContextOverflow,
    Interrupted,
    ModelUnusable,
    ProviderFailure,
    redact,
)
from visaudit.models.providers import find_endpoint
from visaudit.models.records import ModelSpec, Reply, Tool, Usage

RETRIES = 6
FIRST_WAIT = 1.0
LONGEST_BACKOFF = 60.0
LONGEST_RETRY_AFTER = 600.0
REQUEST_SECONDS = 900.0


class Model:
    """Use it in a `with` block. Setting `stop` ends any wait for a retry."""

    def __init__(
        self,
        spec: ModelSpec,
        *,
        key_variable: str | None = None,
        retries: int | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        self.spec = spec
        self._endpoint = find_endpoint(spec, key_variable)
        self._retries = RETRIES if retries is None else retries
        self._stop = stop or threading.Event()
        self._reached = False
        self._resources = ExitStack()

    def __enter__(self) -> Self:
        model = self._endpoint.connect()
        # One event loop in the background, so that all threads share its connections.
        self._portal = self._resources.enter_context(start_blocking_portal())
        self._resources.callback(self._portal.call, self._portal.stop, True)
        self._model = self._resources.enter_context(self._portal.wrap_async_context_manager(model))
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    @property
    def priced(self) -> bool:
        return self._endpoint.cost(RequestUsage(input_tokens=1, output_tokens=1)) is not None

    def ask(
        self,
        prompt: str,
        *,
        system: str | None = None,
        temperature: float | None = None,
        seed: int | None = None,
    ) -> Reply:
        """One prompt, one reply, no tools."""
        conversation = Conversation(system)
        conversation.say(prompt)
        settings = self._settings(temperature, seed)
        return self._request(conversation.messages, settings, ModelRequestParameters())

    def reply(self, conversation: Conversation, tools: Sequence[Tool]) -> Reply:
        """The model's next turn. The caller adds it to the conversation."""
        definitions = [
            # Not strict: with some providers constraining the arguments, scores wouldn't compare.
            ToolDefinition(
                name=tool.name,
                description=tool.description,
                parameters_json_schema=tool.parameters,
                strict=False,
            )
            for tool in tools
        ]
        settings = self._settings()
        if self._endpoint.provider == "anthropic":  # The others cache a conversation unasked.
            settings["cache"] = True
        parameters = ModelRequestParameters(function_tools=definitions)
        return self._request(conversation.messages, settings, parameters)

    def _settings(self, temperature: float | None = None, seed: int | None = None) -> ModelSettings:
        settings = ModelSettings(max_retries=0, request_timeout=REQUEST_SECONDS)
        if (
            temperature := self.spec.temperature if temperature is None else temperature
        ) is not None:
            settings["temperature"] = temperature
        if (seed := self.spec.seed if seed is None else seed) is not None:
            settings["seed"] = seed
        if self.spec.max_tokens is not None:
            settings["max_tokens"] = self.spec.max_tokens
        return settings

    def _request(
        self, messages: list[ModelMessage], settings: ModelSettings, tools: ModelRequestParameters
    ) -> Reply:
        send = partial(
            model_request,
            self._model,
            messages,
            model_settings=settings,
            model_request_parameters=tools,
        )
        attempt = 0
        while not self._stop.is_set():
            try:
                response = self._portal.call(send)
                self._reached = True
                return as_reply(response, self._usage(response))
            except exceptions.ContentFilterError:
                return as_reply(ModelResponse([], finish_reason="content_filter"), Usage(1))
            except (exceptions.AgentRunError, exceptions.UserError) as error:
                self._stop.wait(self._wait_after(error, attempt))
            attempt += 1
        raise Interrupted

    def _wait_after(self, error: Exception, attempt: int) -> float:
        """Seconds until the next attempt. Raises where there shouldn't be one."""
        said = redact(str(error), self._endpoint.key)[:600]
        if cause := self._lasting_cause(error, attempt):
            raise ModelUnusable(f"{self.spec.name}: {cause} ({said})") from None
        if isinstance(error, exceptions.ModelContextWindowExceededError):
            raise ContextOverflow(said) from None
        asked: float = getattr(error, "retry_after", None) or 0.0
        if (
            isinstance(error, exceptions.ModelRequestRejectedError)
            or attempt >= self._retries
            or asked > LONGEST_RETRY_AFTER
        ):
            raise ProviderFailure(said) from None
        backoff = min(FIRST_WAIT * 2.0**attempt, LONGEST_BACKOFF)
        return (asked or backoff) * random.uniform(1, 1.25)

    def _lasting_cause(self, error: Exception, attempt: int) -> str | None:
        match error:
            case exceptions.ModelAuthenticationError() if self.spec.base_url:
                return "the server wants another API key; name its variable with --api-key-env"
            case exceptions.ModelAuthenticationError():
                return "the provider refused the API key"
            case exceptions.ModelNotFoundError():
                return "no such model; check its name, and any --base-url"
            case exceptions.ModelQuotaExceededError():
                return "the account's quota or credit is used up"
            case exceptions.UserError():
                return "the model can't take this request"
            case exceptions.ModelConnectionError(phase="connect") if not self._reached:
                if attempt >= min(1, self._retries):
                    return f"can't reach the server {self.spec.base_url or ''}".strip()
        return None

    def _usage(self, response: ModelResponse) -> Usage:
        usage = response.usage
        if usage.unmeasured_requests:
            return Usage(1, None, None, None)
        return Usage(1, usage.input_tokens, usage.output_tokens, self._endpoint.cost(usage))
