"""The sentences of reports in other languages, by their English. JSON and CSV have none of them."""

_PHRASES = {
    "zh": {
        "Exactly {}/{}": "精确值 {}/{}",
        "{}, or 1 in {}": "{}，即每 {} 副约有 1 副",
        "1 in {}, or {}": "每 {} 副约有 1 副，即 {}",
        "{}, or all but 1 in {}": "{}，即每 {} 副只有约 1 副不符合",
        "1 in {}": "每 {} 副约有 1 副",
        "Every try matched": "每次尝试都符合",
        "No try matched": "没有一次尝试符合",
        "An estimate, since this cannot be counted: {:,} of {:,} tries": (
            "无法精确计数，以下为估计：{1:,} 次中有 {0:,} 次"
        ),
        "These figures are exact.": "以下为精确值。",
        "About {}": "约 {}",
        "95% interval: {} to {}": "95% 置信区间：{} 至 {}",
        "Generated  {:,} ({})": "生成  {:,}（{}）",
        "Matched    {:,} ({})": "符合  {:,}（{}）",
        "{}% of all deals": "占全部牌局的 {}%",
        "every try": "每次尝试",
        "no try": "没有一次尝试",
        "Each ± is one standard error.": "± 后为一个标准误。",
        "Game: {}": "游戏：{}",
        "{} cards": "{} 张牌",
        "1 hand of {}": "1 手牌，{} 张",
        "{} hands of {}": "{} 手牌，每手 {} 张",
        "Given: {} has {}": "给定：{}有 {}",
        "Given: {} has at least {} more of {}": "给定：{}另有至少 {} 张来自 {}",
        "Given: {} has none of {}": "给定：{}没有 {}",
        "Giving {} fixes one particular copy of the {}. For any copy, assume {}.": (
            "给定 {} 固定的是 {} 张同名牌中特定的一张。若指任意一张，请假设 {}。"
        ),
        "Assuming: {}": "假设：{}",
        "Condition: {}": "条件：{}",
        "The deal must also be of one of the lesson's kinds.": "牌局还必须属于本课的某一类型。",
        "Deals that the game throws in are not counted.": "按规则重发的牌局不计在内。",
        "{}: {} card ({})": "{}：{} 张（{}）",
        "{}: any of {} cards ({})": "{}：{} 张中的任意一张（{}）",
        "Average    {} = {}": "平均  {} = {}",
        "no deals": "没有牌局",
    }
}


def phrase(lang: str, english: str, *values: object) -> str:
    return _PHRASES.get(lang, {}).get(english, english).format(*values)
