"""Names as people read them. JSON keys and card codes are never translated."""

import re

CHINESE = {
    "spades": "黑桃",
    "hearts": "红桃",
    "diamonds": "方块",
    "clubs": "梅花",
    "RJ": "大王",
    "BJ": "小王",
    "north": "北",
    "east": "东",
    "south": "南",
    "west": "西",
    "player": "玩家",
    "column": "列",
    "dealer": "庄家",
    "stock": "余牌",
    "kitty": "底牌",
    "board": "公共牌",
    "burn": "烧牌",
    "discard": "弃牌",
    "turn_up": "翻牌",
    "trump": "主花色",
    "level": "级牌",
    "first": "先摸",
    "kind": "类型",
    "deal": "牌局",
    "hidden": "张暗牌",
    "face_up": "明牌",
    "face_down": "暗牌",
}

LANGUAGES = {"en": {}, "zh": CHINESE}

CONTROLS = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    return text if text.isprintable() else re.sub(CONTROLS, lambda it: ascii(it[0])[1:-1], text)


def is_name(text: object, longest: int = 64) -> bool:
    return isinstance(text, str) and 0 < len(text) <= longest and text == printable(text).strip()


def plain(name: str) -> str:
    """The one spelling of a key or name that people may type in several ways."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())
