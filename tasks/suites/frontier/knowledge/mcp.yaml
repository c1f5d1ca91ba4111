# Model-written examples and prose for the suite's mcp APIs.

- api: mcp.client.oauth.Challenge.from_response
  mechanism: >-
    A classmethod of `mcp.client.oauth.Challenge`. The result has `server_url`, `params` (a dict of the header's
    parameters), and the properties `scopes` (a tuple), `insufficient_scope` (a bool) and `resource_metadata_url` (a
    string or `None`).
