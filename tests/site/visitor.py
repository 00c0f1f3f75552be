"""A player on the static site."""

from playwright.sync_api import expect

from tests.web.player import Player

# Lets a test ask the page's worker a question of its own, and see the last reply to the page's.
OVERHEAR = """
    globalThis.Worker = class extends Worker {
        constructor(address, options) {
            super(address, options);
            if (!String(address).includes("helper-")) return;
            const routes = new Map();
            globalThis.overheard = {worker: this, routes, replies: {}};
            this.addEventListener("message", ({data}) => {
                overheard.replies[routes.get(data.id)] = data.reply;
            });
        }
        postMessage(order, transfer) {
            if (order.route) overheard.routes.set(order.id, order.route);
            super.postMessage(order, transfer);
        }
    };
"""
ASK = """([route, question]) => new Promise(resolve => {
    const id = Math.random();
    overheard.worker.addEventListener("message", async ({data}) => {
        if (data.id === id) resolve(JSON.parse(await data.reply.body.text()));
    });
    const request = JSON.stringify(question);
    overheard.worker.postMessage({type: "question", id, route, request, language: "en"});
})"""


class Visitor(Player):
    @classmethod
    def open(cls, page, url):
        page.add_init_script(OVERHEAR)
        page.goto(url)
        visitor = cls(page)
        visitor.url = url
        visitor.download = page.locator("#download")
        return visitor

    def wait_until_stored(self):
        expect(self.page.locator("#toast")).to_contain_text("without a network", timeout=120_000)

    def last_reply(self, route):
        read = "async route => JSON.parse(await overheard.replies[route].body.text())"
        return self.page.evaluate(read, route)

    def ask(self, route, question):
        return self.page.evaluate(ASK, [route, question])

    def saved_file(self, button):
        with self.page.expect_download() as download:
            self.tap(button)
        return download.value.suggested_filename, download.value.path().read_bytes()
