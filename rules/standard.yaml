title: Deal
description: Any number of hands from any pack
plugin: standard
page: {family: Your own cards}
names:
  zh: {Standard: 标准扑克}
