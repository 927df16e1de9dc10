"""The sentences of reports in other languages, by their English. JSON and CSV have none of them."""

_PHRASES = {
    "zh": {
        "Exactly {}/{}": "精确值 {}/{}",
        "{}%, or 1 in {}": "{}%，即每 {} 副约有 1 副",
        "An estimate, since this cannot be counted: {:,} of {:,} tries": (
            "无法精确计数，以下为估计：{1:,} 次中有 {0:,} 次"
        ),
        "These figures are exact.": "以下为精确值。",
        "About {}": "约 {}",
        "95% interval: {}% to {}%": "95% 置信区间：{}% 至 {}%",
        "Generated  {:,} ({})": "生成  {:,}（{}）",
        "Matched    {:,} ({:.4g}% of all deals)": "符合  {:,}（占全部牌局的 {:.4g}%）",
        "Average    {} = {}": "平均  {} = {}",
        "no deals": "没有牌局",
    }
}


def phrase(lang: str, english: str, *values: object) -> str:
    return _PHRASES.get(lang, {}).get(english, english).format(*values)
