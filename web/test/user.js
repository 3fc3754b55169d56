// What a user does on one tab, and what they see there.

export class User {
  #lastPress = { time: 0 };

  constructor(page) {
    this.page = page;
  }

  ready() {
    return this.page.waitForSelector("body[data-ready]");
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Clicks, but not so soon after a click in the same place that the two are a double tap. */
  async click(locator) {
    // A tab in the background draws one frame a second, which every click would wait for.
    await this.page.bringToFront();
    const box = await locator.boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const last = this.#lastPress;
    if (Math.hypot(x - last.x, y - last.y) < 30 && last.target !== String(locator))
      await this.page.waitForTimeout(Math.max(0, last.time + 510 - Date.now()));
    await locator.click();
    this.#lastPress = { x, y, time: Date.now(), target: String(locator) };
  }

  /** Presses a button, which may be in the menu. */
  async press(name) {
    const inMenu = this.page.locator("#more").getByText(name, { exact: true });
    if (typeof name === "string" && (await inMenu.count()) > 0 && !(await inMenu.isVisible()))
      await this.click(this.button("More"));
    await this.click(this.button(name));
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  cell(index) {
    return this.page.getByRole("gridcell", { includeHidden: true }).nth(index);
  }

  async write(cell, ...keys) {
    await this.click(this.cell(cell));
    await this.keys(...keys);
  }

  async centreOf(cell) {
    const { x, y, width, height } = await this.cell(cell).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async drag(...cells) {
    await this.page.bringToFront();
    await this.cell(cells[0]).hover();
    await this.page.waitForTimeout(Math.max(0, this.#lastPress.time + 510 - Date.now()));
    await this.page.mouse.down();
    for (const cell of cells.slice(1)) {
      const { x, y } = await this.centreOf(cell);
      await this.page.mouse.move(x, y);
    }
    await this.page.mouse.up();
  }

  /** Drags over a cage's cells, types its clue, and waits until it is drawn. */
  async drawCage(cells, clue) {
    await this.drag(...cells);
    await this.keys(...clue, "Enter");
    await this.holds(
      cells[0],
      `the ${clue.replace("x", "×").replace("-", "−").replace("/", "÷")} cage`,
    );
  }

  told(pattern) {
    return this.page.locator("#message").filter({ hasText: pattern }).textContent();
  }

  verdict(pattern) {
    return this.page.locator("#verdict").filter({ hasText: pattern }).waitFor();
  }

  titled(name) {
    return this.page.getByRole("heading", { name, level: 1 }).waitFor();
  }

  inMode(name) {
    return this.page.waitForSelector(`body[data-mode=${name}]`);
  }

  holds(index, content) {
    return this.cell(index).and(this.page.getByLabel(content)).waitFor();
  }

  isEmpty(index) {
    return this.holds(index, /^(?!.*(holds|marks|coloured))/);
  }

  /** The value that is drawn in each cell, with a dot for none. */
  values() {
    return this.page
      .getByRole("gridcell")
      .evaluateAll((cells) =>
        cells.map((cell) => cell.querySelector(".value span")?.dataset.text ?? "."),
      );
  }

  async cluesListed() {
    return (await this.page.locator("#clues .name").allTextContents()).sort();
  }

  async paste(text) {
    await this.press("New puzzle");
    await this.page.getByLabel("Or paste").fill(text);
    await this.press("Open");
  }

  async choose(kind, size, level = "easy") {
    await this.press("New puzzle");
    for (const [id, value] of Object.entries({ kind, size, level }))
      await this.page.selectOption(`#${id}`, value);
  }

  async beginSetting(kind, size) {
    await this.choose(kind, size);
    await this.press("Enter my own");
    await this.titled(`Setting: ${size}×${size} ${kind}`);
  }

  async beginEditing() {
    await this.press("Edit the puzzle");
    await this.inMode("editing");
  }

  useTool(label) {
    return this.page.getByLabel("Tool").selectOption({ label });
  }

  async returnTo(title) {
    await this.press("Games");
    await this.click(this.page.locator("#game-list .name").filter({ hasText: title }));
  }

  async solve() {
    await this.press("Solve");
    await this.press("Show the solution");
  }

  async link(label = "Our link") {
    await this.press("Link");
    const field = this.page.getByRole("textbox", { name: label });
    await field.waitFor();
    const link = await field.inputValue();
    await this.press("Close");
    return link;
  }

  /** Reloads with `text` as the saved game of version 1, and with the clock stopped. */
  async resume(text) {
    await this.page.evaluate((text) => localStorage.setItem("kenken.game", text), text);
    await this.page.addInitScript(() => (window.setInterval = () => 0));
    await this.reload();
  }
}
