# Model-written examples and prose for the suite's langchain-core APIs.

- api: langchain_core.messages.get_notification_metadata
  mechanism: >-
    The result is a dict with `source`, the feature's name, and perhaps `data`, a dict of its fields.

- api: langchain_core.exceptions.ModelRefusalError.from_refusal
  mechanism: >-
    A classmethod of `langchain_core.exceptions.ModelRefusalError`. It returns the exception, and doesn't raise it.
