// Elements and figures. Text enters the page through append() alone, and so is never markup.

/** @typedef {Record<string, string | number | boolean | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | false | undefined | null} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event of its name.
 * @param {(Child | Child[])[]} children
 */
function furnish(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') element.addEventListener(name, value);
        else if (value !== false) element.setAttribute(name, String(value));
    }
    for (const child of children.flat()) if (child) element.append(child);
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
    return furnish(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: (Child | Child[])[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
    return furnish(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @type {(title: string, ...children: (Child | Child[])[]) => HTMLElement} */
export const card = (title, ...children) =>
    el('section', { class: 'card', 'aria-label': title }, el('h2', {}, title), ...children);

/** @type {(verdict: string, text?: string) => HTMLElement} */
export const badge = (verdict, text = verdict) => el('span', { class: `badge v-${verdict}` }, text);

/** @type {(value: number, step: number, units: string[]) => string} */
function scaled(value, step, units) {
    let unit = 0;
    for (; value >= step && unit + 1 < units.length; unit++) value /= step;
    return `${value >= 100 ? Math.round(value) : Number(value.toPrecision(3))} ${units[unit]}`;
}

/** @type {(microseconds: number) => string} */
export const duration = (microseconds) => scaled(microseconds / 1000, 1000, ['ms', 's']);

/** @type {(bytes: number) => string} */
export const size = (bytes) => scaled(bytes, 1024, ['B', 'KiB', 'MiB', 'GiB']);

/** @type {(kib: number) => string} */
export const memory = (kib) => size(kib * 1024);

/** @type {(score: number, most?: number | null) => string} */
export function points(score, most = null) {
    let shown = Number(score.toFixed(2));
    if (most === null) return String(shown);
    // Rounding must not make a full score of one that is not.
    if (shown >= most && score < most - 1e-9) shown = Math.floor(score * 100) / 100;
    return `${shown}/${points(most)}`;
}

export const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** Shows a long list a page at a time. */
export class Pager {
    /**
     * @param {string} noun
     * @param {number} step
     * @param {() => void} redraw
     */
    constructor(noun, step, redraw) {
        this.noun = noun;
        this.step = step;
        this.start = 0;
        /** @type {(by: number, label: string, text: string) => HTMLButtonElement} */
        const button = (by, label, text) => {
            const click = () => {
                this.start += by;
                redraw();
            };
            return el('button', { 'aria-label': `${label} ${noun}`, click }, text);
        };
        this.back = button(-step, 'Previous', '‹');
        this.forth = button(step, 'Next', '›');
        this.label = el('span');
        this.element = el('span', { class: 'pager' }, this.back, this.label, this.forth);
    }

    /** Turns to the page that has an item, and tells whether that is another. @param {number} index */
    reveal(index) {
        const before = this.start;
        this.start = index - (index % this.step);
        return this.start !== before;
    }

    /** @template T @param {T[]} items */
    page(items) {
        if (this.start >= items.length) this.start = 0;
        const end = Math.min(this.start + this.step, items.length);
        this.label.textContent = `${this.noun} ${this.start + 1}–${end} of ${items.length}`;
        this.back.disabled = this.start === 0;
        this.forth.disabled = end === items.length;
        this.element.hidden = items.length <= this.step;
        return items.slice(this.start, end);
    }
}

/** Sorts a table's rows by the column whose title was last chosen. @template Row */
export class Sorter {
    /** @param {() => void} redraw */
    constructor(redraw) {
        this.redraw = redraw;
        /** @type {((row: Row) => number | string) | undefined} */
        this.key = undefined;
        this.direction = 1;
        /** @type {HTMLElement | undefined} */
        this.chosen = undefined;
    }

    /**
     * Numbers begin with the largest, and names with the first.
     * @param {string} title
     * @param {(row: Row) => number | string} key
     * @param {'name' | 'number'} kind
     */
    heading(title, key, kind = 'number') {
        const click = () => {
            this.direction = this.chosen === heading ? -this.direction : kind === 'name' ? 1 : -1;
            this.chosen?.removeAttribute('aria-sort');
            heading.setAttribute('aria-sort', this.direction > 0 ? 'ascending' : 'descending');
            this.chosen = heading;
            this.key = key;
            this.redraw();
        };
        const heading = el('th', { scope: 'col', class: kind }, el('button', { click }, title));
        return heading;
    }

    /** @param {Row[]} rows */
    sorted(rows) {
        const { key, direction } = this;
        if (!key) return rows;
        return rows
            .map((row) => ({ row, value: key(row) }))
            .sort(({ value: a }, { value: b }) =>
                direction * (typeof a === 'number' ? a - Number(b) : byName(a, String(b))))
            .map(({ row }) => row);
    }
}
