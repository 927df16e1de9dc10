"""Questions about many deals: statistics, odds and audits."""
