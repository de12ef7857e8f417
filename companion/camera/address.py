"""A stream's address may hold a password, before its host or after it. These are the parts to show and to save."""

import re

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "rtp", "srt", "tcp", "udp")
# An @ further on may end a password that holds a slash, and then the host cannot be told from it.
PARTS = re.compile(r"(\w+://)(?:[^/?#]*@)?((?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?)([/?#][^@]*)?")
# Cameras take passwords under any name, so only parameters that are known to pick a picture are kept.
HARMLESS = re.compile(
    r"\d+x\d+|(action|cam|camera|ch|channel|chn|codec|fps|profile|quality|res|resolution|size|src|stream|subtype|"
    r"topic|type|videocodec)=[\w./-]*",
    re.I,
)


def safe_name(address: str) -> str:
    """Only the scheme and host, since it is shown on the board."""
    parts = PARTS.fullmatch(address)
    return parts[1] + parts[2] if parts else f"{address.partition('://')[0]}://..."


def without_password(address: str) -> str | None:
    """Enough to open the stream again if it has no password, and to tell it from others. None if that is not sure."""
    parts = PARTS.fullmatch(address)
    if not parts:
        return None
    path, _, query = (parts[3] or "").partition("#")[0].partition("?")
    separator = "?"
    if found := re.search(r"[^/]*=.*", path):  # parameters written into the path
        path, separator, query = path[: found.start()], "", found[0]
    kept = "&".join(each for each in query.split("&") if HARMLESS.fullmatch(each))
    return f"{parts[1]}{parts[2]}{path or '/'}{separator if kept else ''}{kept}"
