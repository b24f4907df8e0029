"""The servers' side of the three wire formats, with the rules that real servers enforce."""

import json
import re

_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_STRICT_KEYWORDS = {
    *("type", "enum", "const", "description", "title", "anyOf", "items", "$ref", "$defs"),
    *("properties", "required", "additionalProperties"),
}


class RuleError(AssertionError):
    """The real server would refuse this request, or mangle it."""


def require(condition, rule):
    if not condition:
        raise RuleError(rule)


def _known_fields(body, fields):
    require(set(body) <= set(fields.split()), f"unknown fields: {set(body) - set(fields.split())}")
    require(body.get("model") and body.get("messages"), "model and messages are required")


def _check_strict(schema, root=True):
    require(not root or schema.get("type") == "object", "the schema's root must be an object")
    require(set(schema) <= _STRICT_KEYWORDS, f"not permitted: {set(schema) - _STRICT_KEYWORDS}")
    require({"type", "anyOf", "$ref"} & set(schema), "every schema must have a type")
    fields = schema.get("properties", {})
    if schema.get("type") == "object":
        require(schema.get("additionalProperties") is False, "additionalProperties must be false")
        require(set(schema.get("required", ())) == set(fields), "every property must be required")
    items = [schema["items"]] if "items" in schema else []
    for child in (*fields.values(), *schema.get("anyOf", ()), *items):
        _check_strict(child, root=False)


def _tool_names(tools, schema_key):
    for tool in tools:
        require(_NAME.fullmatch(tool["name"]), f"bad tool name: {tool['name']}")
        require(tool[schema_key].get("type") == "object", "a tool's schema must be an object")
    return [tool["name"] for tool in tools]


def _function_names(body):
    require(body.get("tools") != [], "tools must not be empty")
    require(all(tool["type"] == "function" for tool in body.get("tools", ())), "unknown tool type")
    return _tool_names([tool["function"] for tool in body.get("tools", ())], "parameters")


def _text(content):
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if part["type"] == "text")
    return content or ""


def _plain(messages):
    roles = ("system", "developer", "user", "assistant", "tool")
    require(all(message["role"] in roles for message in messages), "unknown role")
    return [{"role": m["role"], "content": _text(m.get("content"))} for m in messages]


class ChatCompletions:
    def read(self, body, headers):
        _known_fields(
            body,
            "model messages tools tool_choice response_format max_tokens max_completion_tokens "
            "temperature top_p seed stream n stop user",
        )
        require(not body.get("stream"), "this server does not stream")
        waiting = set()
        for message in body["messages"]:
            if message["role"] == "tool":
                require(message.get("tool_call_id") in waiting, "a tool message answers no call")
                waiting.remove(message["tool_call_id"])
                continue
            require(not waiting, "every tool call must be followed by its result")
            for call in message.get("tool_calls", ()):
                require(isinstance(call["function"]["arguments"], str), "arguments are a string")
                waiting.add(call["id"])
        require(not waiting, "every tool call must be followed by its result")
        wanted = body.get("response_format", {}).get("json_schema", {})
        if wanted:
            require(_NAME.fullmatch(wanted.get("name", "")), "the schema needs a name")
        if wanted.get("strict"):
            _check_strict(wanted["schema"])
        return _plain(body["messages"]), _function_names(body), wanted.get("schema")

    def write(self, answer, text, calls, usage):
        message = {"role": "assistant", "content": text or None, "refusal": None}
        if answer.refusal:
            message |= {"content": None, "refusal": text or "No."}
        if answer.thinking:
            message["reasoning"] = answer.thinking
        for identifier, call in calls.items():
            given = call.arguments
            function = {
                "name": call.name,
                "arguments": given if isinstance(given, str) else json.dumps(given),
            }
            entry = {"id": identifier, "type": "function", "function": function}
            message.setdefault("tool_calls", []).append(entry)
        reason = "length" if answer.cut_off else "tool_calls" if calls else "stop"
        body = {
            "id": "chatcmpl-scripted",
            "object": "chat.completion",
            "created": 0,
            "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        }
        if usage:
            names = ("prompt_tokens", "completion_tokens", "total_tokens")
            body["usage"] = dict(zip(names, (*usage, sum(usage)), strict=True))
        return body

    def error(self, message):
        return {"error": {"message": message, "type": "error", "param": None, "code": None}}


class AnthropicMessages:
    def read(self, body, headers):
        _known_fields(body, "model messages max_tokens system tools tool_choice output_config")
        require("anthropic-version" in headers, "the anthropic-version header is required")
        require("max_tokens" in body, "max_tokens is required")
        require(body["messages"][-1]["role"] == "user", "the last turn must be the user's")
        messages = (
            [{"role": "system", "content": _text(body["system"])}] if "system" in body else []
        )
        waiting = set()
        for turn in body["messages"]:
            require(
                turn["role"] in ("user", "assistant"), "a turn is the user's or the assistant's"
            )
            blocks = turn["content"]
            blocks = [{"type": "text", "text": blocks}] if isinstance(blocks, str) else blocks
            require(blocks, "a turn must have content")
            require(all(b["text"].strip() for b in blocks if "text" in b), "text must not be blank")
            results = [block for block in blocks if block["type"] == "tool_result"]
            require(blocks[: len(results)] == results, "tool results must come first")
            require({b["tool_use_id"] for b in results} == waiting, "results must match the calls")
            waiting = {block["id"] for block in blocks if block["type"] == "tool_use"}
            require(all(map(_NAME.fullmatch, waiting)), "bad tool_use id")
            require(not waiting or body.get("tools"), "tool_use blocks need tools to be defined")
            messages += [{"role": "tool", "content": _text(b.get("content"))} for b in results]
            if len(blocks) > len(results):
                messages.append({"role": turn["role"], "content": _text(blocks)})
        schema = body.get("output_config", {}).get("format", {}).get("schema")
        if schema:
            _check_strict(schema)
        return messages, _tool_names(body.get("tools", ()), "input_schema"), schema

    def write(self, answer, text, calls, usage):
        content = []
        if answer.thinking:
            content.append({"type": "thinking", "thinking": answer.thinking, "signature": "signed"})
        if text:
            content.append({"type": "text", "text": text})
        content += [
            {"type": "tool_use", "id": identifier, "name": call.name, "input": call.arguments}
            for identifier, call in calls.items()
        ]
        reason = "max_tokens" if answer.cut_off else "tool_use" if calls else "end_turn"
        body = {"id": "msg_scripted", "type": "message", "role": "assistant", "content": content}
        body["stop_reason"] = "refusal" if answer.refusal else reason
        if usage:
            body["usage"] = {"input_tokens": usage[0], "output_tokens": usage[1]}
        return body

    def error(self, message):
        return {"type": "error", "error": {"type": "api_error", "message": message}}


class OllamaChat:
    def read(self, body, headers):
        _known_fields(body, "model messages tools format options stream think truncate shift")
        require(body.get("stream") is False, "the answer is streamed unless stream is false")
        require("num_ctx" in body.get("options", {}), "the context is 4,096 without num_ctx")
        uncut = body.get("truncate") is False and body.get("shift") is False
        require(uncut, "a long prompt is cut silently unless truncate and shift are false")
        require(not (body.get("format") and body.get("tools")), "a format rules out tool calls")
        for message in body["messages"]:
            require(isinstance(message["content"], str), "content is a string")
            for call in message.get("tool_calls", ()):
                require(isinstance(call["function"]["arguments"], dict), "arguments are an object")
        return _plain(body["messages"]), _function_names(body), body.get("format")

    def write(self, answer, text, calls, usage):
        message = {"role": "assistant", "content": text}
        if answer.thinking:
            message["thinking"] = answer.thinking
        if calls:
            message["tool_calls"] = [
                {"function": {"name": call.name, "arguments": call.arguments}}
                for call in calls.values()
            ]
        body = {"message": message, "done": True}
        body["done_reason"] = "length" if answer.cut_off else "stop"
        if usage:
            body |= {"prompt_eval_count": usage[0], "eval_count": usage[1]}
        return body

    def error(self, message):
        return {"error": message}


DIALECTS = {
    "/v1/chat/completions": ChatCompletions(),
    "/v1/messages": AnthropicMessages(),
    "/api/chat": OllamaChat(),
}
