"""The sample project's longer texts."""

RESEARCH = """\
A key can be replaced without logging anyone out if both keys verify for a while.

## How others do it

| Approach | Overlap | Cost |
|---|---|---|
| One shared secret | None | Every session ends |
| Key id in the header | One token lifetime | A lookup for each request |
| Published key set | Cache time and token lifetime | One more endpoint |

## Caveats

- Clocks drift: allow 30 seconds on `exp`.
- Never trust the token's own `alg` field. See [RFC 8725](https://www.rfc-editor.org/rfc/rfc8725).
"""

PLAN = """\
## Goal

Move every service to signed tokens without logging anyone out. The background is in
[[Research: key rotation]].

```mermaid
flowchart LR
    Login -- signs --> Token -- sent to --> Services
    Vault -- private key --> Login
    Vault -- public keys --> Services
```

> [!WARNING]
> Old cookies must keep working for one more release.

## Plan

- [x] Generate key pairs #7
- [ ] Sign tokens with RS256 #8
- [ ] Move sessions to Redis #9
- [ ] Update the middleware #10

## Decisions

- **RS256** over HS256, so that keys can rotate
- 401 for an expired token, 403 for a missing role

## Relevant files and commands

```python
def sign(user: User, key: PrivateKey) -> str:
    claims = {"sub": user.id, "exp": now() + 3600}  # one hour
    return jwt.encode(claims, key.pem, "RS256", {"kid": key.id})
```

Run the quick suite with `pytest tests/auth -q`.

## Open questions

- Should admin routes have their own scope?
"""

SIGNING = """\
Replace HS256 in `auth/tokens.py`.

- [x] Tokens expire after one hour
- [ ] Old tokens get a 401
"""

AUDIT = """\
Write one line for each failed login.

- [x] The address and the user are logged
- [x] Passwords never are
- [ ] The log is kept for 90 days
"""

REQUEST_IDS = """\
So that a line in the log can be matched with its request.

```script
sleep 1
take demo/request-ids
report Each request now has an `id` of twelve hex digits.
```
"""

PRICES = """\
€1,250.5 should read €1,250.50. This worker's first attempt fails the check.

```script
sleep 1
1: take demo/prices
2+: take demo/prices-mended
report Prices go through `shown`, which always gives two decimals.
```
"""

AUDIT_SCRIPTED = f"""\
{AUDIT.replace("[x]", "[ ]")}
Whatever you say when you send it back, this worker then adds the 90 days.

```script
sleep 1
1: take demo/audit
tick are
1: report Failures go to `shop.logins` as JSON. Unknown users now get the same 401.
2+: take demo/audit-kept
2+: tick 90 days
2+: report The log now starts a new file each midnight, and keeps 90 of them.
```
"""

REPORT = """\
Read them from the log of failed logins.

```script
sleep 2
take demo/report
report Added `worst_addresses`.
```
"""

DB_LAYER = """\
Sessions live in the `sessions` table, read once a request in `auth/store.py`.
Nothing else joins on it, so it can move to Redis without a migration.
"""

RULED_OUT = """\
- **Sticky sessions**: the load balancer restarts at every deploy.
- **Longer cookies**: they hide the problem and cannot be revoked.
"""

STATE = """\
## Plan
- [x] Load the key pair at start
- [x] Sign new tokens
- [ ] Refuse old tokens with a 401

## Key findings
`verify()` is also called by the export job, which has no request.

## Decisions
Keys are read once: rotation already restarts the service.
"""

HANDOFF = """\
## What changed
Checkout keeps the basket when a card is declined.

## Remaining risk
Not tried with a 3-D Secure challenge.
"""
