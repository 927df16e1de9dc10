"""A person at the page, in a real browser."""

import json
from pathlib import Path


class Visitor:
    """Someone at the page, who waits for it after each step."""

    def __init__(self, page, address):
        self.page, self.address = page, address

    def wait(self):
        self.page.wait_for_selector(
            "main:is([aria-busy=true], [data-background])", state="detached"
        )

    def open(self, address=None):
        self.page.goto("about:blank")
        self.page.goto(address or self.address)
        self.page.wait_for_selector("html[data-ready]")
        self.wait()
        return self

    def go(self, screen):
        self.page.click(f'nav a[href="#{screen}"]')
        self.page.wait_for_selector(f"#{screen}")
        self.wait()

    def field(self, name):
        """Return the field of that name that applies now, with any fold round it opened."""
        fields = self.page.locator(f'.screen:visible [name="{name}"]:not([hidden] *)')
        fields.first.evaluate("it => it.closest('details')?.setAttribute('open', '')")
        return fields

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("html[data-ready]")
        self.wait()

    def follow(self, link):
        """Go to a link in this same page."""
        self.page.evaluate("link => { location.hash = link; }", link)
        self.page.wait_for_function("() => !location.hash.includes('?')")
        self.wait()

    def documents(self):
        """Return the stored documents, oldest first."""
        stored = self.page.evaluate("({...localStorage})")
        return [json.loads(stored[key]) for key in sorted(stored) if ":document." in key]

    def manage(self, name, button):
        """Press a button of a document in the list."""
        self.press("My work")
        rows = self.page.locator("#shelf-list li")
        names = rows.locator("input").evaluate_all("all => all.map(it => it.value)")
        rows.nth(names.index(name)).get_by_role("button", name=button).click()
        self.page.evaluate("document.querySelector('#shelf').close()")
        self.wait()

    def enter(self, **fields):
        for name, value in fields.items():
            field = self.field(name.replace("__", "."))
            kind = field.first.evaluate("it => it.type")
            if kind == "radio":
                field.and_(self.page.locator(f"[value={value}]")).check()
            elif kind == "checkbox":
                field.set_checked(value)
            elif kind == "file":
                field.set_input_files(value)
            elif kind == "select-one":
                field.select_option(value)
            else:
                field.fill(str(value))
                field.blur()
            self.wait()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        self.wait()

    def download(self, button="Download"):
        if button == "Download":
            self.field("format")
        with self.page.expect_download() as started:
            self.press(button)
        return Path(started.value.path()).read_bytes()

    def cards(self):
        return self.page.locator(".card").evaluate_all("all => all.map(it => it.ariaLabel)")

    def text(self, selector):
        return "\n".join(self.page.locator(f".screen:visible {selector}").all_text_contents())
