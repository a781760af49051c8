// A class as a whole: its scores, their distribution, and the cases that most students fail.
import { showCase } from './detail.js';
import { FRAME, plot } from './plots.js';
import { Pager, Sorter, card, el, points, svg } from './view.js';

/** @import {Entry, Problem} from './data.js' */
/** @typedef {{name: string, entries: (Entry | undefined)[], total: number}} Student */

const STUDENTS_A_PAGE = 10;
const BINS = 10;
const HARDEST_SHOWN = 8;

/** @type {(problems: Problem[]) => Student[]} */
function studentsOf(problems) {
    /** @type {Map<string, Student>} */
    const students = new Map();
    problems.forEach((problem, i) => {
        for (const entry of problem.entries) {
            const student = students.get(entry.name) ?? { name: entry.name, entries: [], total: 0 };
            student.entries[i] = entry;
            student.total += entry.score;
            students.set(entry.name, student);
        }
    });
    return [...students.values()];
}

/** @type {(problems: Problem[], students: Student[], visit: (problem: Problem, entry: Entry) => void) => HTMLElement} */
function scores(problems, students, visit) {
    const body = el('tbody');
    /** @type {(problem: Problem, entry?: Entry) => HTMLElement} */
    const score = (problem, entry) => el('td', { class: 'number' },
        entry && el('button', { class: 'link', title: entry.reason, click: () => visit(problem, entry) }, points(entry.score)));
    const draw = () => body.replaceChildren(...pager.page(sorter.sorted(students)).map((student) =>
        el('tr', {},
            el('th', { scope: 'row', title: student.name }, student.name),
            problems.map((problem, i) => score(problem, student.entries[i])),
            el('td', { class: 'number total' }, points(student.total)))));
    const pager = new Pager('scores', STUDENTS_A_PAGE, draw);
    /** @type {Sorter<Student>} */
    const sorter = new Sorter(() => {
        pager.reveal(0);
        draw();
    });
    draw();
    return card('Scores',
        el('div', { class: 'scroller' }, el('table', { class: 'scores' },
            el('thead', {}, el('tr', {},
                sorter.heading('Student', (student) => student.name, 'name'),
                problems.map((problem, i) => sorter.heading(problem.name, (student) => student.entries[i]?.score ?? 0)),
                sorter.heading('Total', (student) => student.total))),
            body)),
        pager.element);
}

/** @type {(problems: Problem[], students: Student[]) => HTMLElement} */
function distribution(problems, students) {
    const { left, right, top, bottom } = FRAME;
    const totals = students.map((student) => student.total).sort((a, b) => a - b);
    const most = Math.max(problems.reduce((sum, problem) => sum + (problem.most ?? 0), 0), totals.at(-1) ?? 0) || 1;
    const counts = Array(BINS).fill(0);
    for (const total of totals) counts[Math.max(0, Math.min(Math.floor((total / most) * BINS + 1e-9), BINS - 1))]++;
    const half = Math.ceil(Math.max(...counts) / 2);
    const x = (/** @type {number} */ bin) => left + (bin / BINS) * (right - left);
    const y = (/** @type {number} */ count) => bottom - (count / half / 2) * (bottom - top);
    const edge = (/** @type {number} */ bin) => points((bin / BINS) * most);
    const mean = totals.reduce((a, b) => a + b) / totals.length;
    const median = (totals[(totals.length - 1) >> 1] + totals[totals.length >> 1]) / 2;
    return card('Distribution',
        plot(`${totals.length} students: mean ${points(mean)}, median ${points(median)}`,
            { at: x, ticks: [0, 2, 4, 6, 8, 10], text: edge },
            { at: y, ticks: [0, half, 2 * half], text: String },
            counts.map((count, bin) =>
                svg('rect', { class: 'bin', x: x(bin) + 1, width: x(1) - x(0) - 2, y: y(count), height: bottom - y(count) },
                    svg('title', {}, `${edge(bin)} to ${edge(bin + 1)}: ${count}`)))));
}

/** Only cases that a student's program ran on count. @type {(problems: Problem[]) => HTMLElement} */
function hardestCases(problems) {
    const cases = problems.flatMap((problem) => problem.cases.map((name, index) => {
        const tried = problem.entries.filter(({ cells }) => !['', 'SKIP', 'CE', 'JE'].includes(cells[index]?.verdict ?? ''));
        const failed = tried.filter(({ cells }) => cells[index].verdict !== 'AC');
        return { problem, name, index, tried: tried.length, failed };
    }));
    const hardest = cases.filter(({ failed }) => failed.length).sort((a, b) => b.failed.length - a.failed.length);
    return card('Most failed cases', hardest.length === 0
        ? el('p', { class: 'note' }, 'No program failed a case.')
        : el('ol', { class: 'hardest' }, hardest.slice(0, HARDEST_SHOWN).map(({ problem, name, index, tried, failed }) =>
            el('li', {},
                el('button', { class: 'link', click: () => showCase(problem, failed[0], index) },
                    problems.length > 1 ? `${problem.name}: ${name}` : name),
                el('span', { class: 'bar' }, el('span', { style: `width: ${(100 * failed.length) / tried}%` })),
                el('span', { class: 'number' }, `${failed.length} of ${tried}`)))));
}

/** @type {(problems: Problem[], visit: (problem: Problem, entry: Entry) => void) => HTMLElement} */
export function gradebook(problems, visit) {
    const students = studentsOf(problems);
    return el('div', { class: 'gradebook' },
        scores(problems, students, visit), distribution(problems, students), hardestCases(problems));
}
