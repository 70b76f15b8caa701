// Runs the lecture page. It draws nothing: petalscope has drawn every screen, and this picks the one to show.

/**
 * @typedef {object} Lecture What page.c says of the whole page.
 * @property {{pack: string | null, note: string}[]} slides A title, a text or a picture has no pack.
 * @property {Lesson[]} lessons
 * @property {Record<string, [string, number | string]>} keys The action of each key, and its argument.
 * @property {{mode: number, knob: number}} targets What the first number of a `data-target` means.
 *
 * @typedef {object} Lesson
 * @property {number} index Among all of petalscope's.
 * @property {string} name
 * @property {string} label
 * @property {string[]} modes Their labels.
 * @property {number} firstMode
 * @property {string[]} knobNames
 * @property {string[]} values Of its knobs, as it opens.
 * @property {string[]} defaults Those that an address leaves out.
 *
 * @typedef {object} Knob
 * @property {number} index
 * @property {string} name
 * @property {string} shown Its value.
 * @property {string | null} lower The address that a turn leads to.
 * @property {string | null} higher
 *
 * @typedef {object} Pack The screens of one lesson.
 * @property {string[]} elements SVG.
 * @property {string[]} screens Each is ranges of those elements, such as "0-41 97-97".
 * @property {Record<string, Place>} places By address.
 *
 * @typedef {object} Place A slide, or a rung at some knobs.
 * @property {string} plain Its address before any guessing.
 * @property {number} mode
 * @property {string[]} [rows] In the user's own file, the addresses that stand in for modes.
 * @property {string} [label] Of such a row.
 * @property {string[]} values Of all the knobs.
 * @property {Knob[]} knobs Those that can be turned.
 * @property {number} firstHidden The first mode whose result is hidden, or -1.
 * @property {Record<string, View>} views
 * @property {string[]} panels The views that Z goes through.
 * @property {string} view The view that it opens on.
 * @property {boolean} words Whether it opens with the words over that view.
 * @property {number} page Of the words, or else of the code.
 *
 * @typedef {{screens: number[], first: number, stepMs: number, words: number[]}} View
 */

const HINT_GAP = 16, MESSAGE_MS = 3000, MOST_ZOOM = 4;
const HOW_TO_WALK = 'Page Up and Page Down walk the slides';

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const selectById = id => /** @type {HTMLSelectElement} */ (byId(id));
/** @type {(index: number, count: number) => number} */
const wrapped = (index, count) => (index % count + count) % count;

/** @type {Lecture} */
const lecture = JSON.parse(byId('lecture').textContent || '');
const sections = [...document.querySelectorAll('section')];
const helpDialog = /** @type {HTMLDialogElement} */ (byId('help'));

/** @type {Map<string, Pack>} */
const packs = new Map();
/** @type {Map<string, {mode: number, values: string[]}>} Each lesson remembers what was chosen in it. */
const choices = new Map();

let slide = 0; // where the tour stands, also while the reader looks elsewhere
let address = '1';
let packName = '';
/** @type {Place | undefined} A card has none. */
let place;
let view = '', panel = '', words = false, step = 0;
let knob = 0; // among the lesson's
let playTimer = 0, messageTimer = 0, zoom = 1;

// Where the reader is

/** @param {string} name */
async function unpack(name) {
    if (!packs.has(name)) {
        const bytes =
            Uint8Array.from(atob(byId(`pack-${name}`).textContent || ''), letter => letter.charCodeAt(0));
        // @ts-ignore: older versions of TypeScript do not know DecompressionStream
        const text = new Response(bytes).body.pipeThrough(new DecompressionStream('gzip'));
        packs.set(name, await new Response(text).json());
    }
    return /** @type {Pack} */ (packs.get(name));
}

const currentLesson = () => lecture.lessons.find(lesson => lesson.name === packName);
const isOnTour = () => /^\d/.test(address);
const currentView = () => place && place.views[view];
const chosenKnob = () => place && (place.knobs.find(each => each.index === knob) || place.knobs[0]);

function currentScreens() {
    const shown = currentView();
    return !shown ? [] : words ? shown.words : shown.screens;
}

// The step that this view opens on.
function firstStep() {
    const shown = currentView();
    if (place && place.page > 0 && view === place.view && words === place.words)
        return place.page % currentScreens().length;
    return shown && !words ? shown.first : 0;
}

const isAsItOpens = () => !place || (view === place.view && words === place.words && step === firstStep());

/** @type {(name: string, withWords?: boolean) => void} */
function openView(name, withWords = false) {
    if (!place || !Object.keys(place.views).includes(name))
        return;
    pause();
    view = name;
    words = withWords;
    panel = place.panels.includes(name) ? name : panel;
    step = firstStep();
}

/**
 * Goes to a place as it opens. False if the page has no such place.
 * @param {string} to Such as "12" or "memory:strided:stride=32".
 */
async function go(to) {
    const head = to.split(':')[0],
          inTour = /^[1-9]\d*$/.test(head) ? lecture.slides[Number(head) - 1] : undefined;
    const name = inTour ? inTour.pack : lecture.lessons.some(lesson => lesson.name === head) ? head : null;
    const found = name ? (await unpack(name)).places[to] : undefined;
    if (!found && !(inTour && !name && to === head))
        return false;
    pause();
    byId('below').scrollTo(0, 0);
    if (inTour && Number(head) - 1 !== slide)
        byId('stage').scrollTo(0, 0);
    slide = inTour ? Number(head) - 1 : slide;
    address = to;
    packName = name || '';
    place = found;
    if (found) {
        panel = found.panels[0];
        openView(found.view, found.words);
        choices.set(packName, {mode: found.mode, values: found.values});
    }
    return true;
}

/**
 * Goes to another place of this lesson, and keeps the view. While the class guesses, later results stay
 * hidden.
 * @type {(to: string, firstHidden: number) => Promise<void>}
 */
async function goBeside(to, firstHidden) {
    const before = {view, panel, words}, {mode} = (await unpack(packName)).places[to];
    await go(firstHidden < 0 ? to : mode >= firstHidden ? `${to}:guess` : `${to}:hiding`);
    openView(before.panel);
    openView(before.view, before.words);
}

/**
 * The recorded place of that mode that has most of these knobs' values; of equals, the one nearest the
 * opening.
 * @type {(lesson: Lesson, mode: number, values: string[]) => Promise<string>}
 */
async function nearestRung(lesson, mode, values) {
    /** @type {(a: string[], b: string[]) => number} */
    const inCommon = (a, b) => a.filter((value, index) => value === b[index]).length;
    /** @param {Place} rung */
    const score = rung => 100 * inCommon(rung.values, values) + inCommon(rung.values, lesson.values);
    const rungs = Object.values((await unpack(lesson.name)).places)
                      .filter(rung => rung.mode === mode && rung.plain.startsWith(lesson.name));
    return rungs.reduce((best, rung) => score(rung) > score(best) ? rung : best).plain;
}

// Addresses are PLACE, or PLACE/VIEW/STEP, where the view may end in +words.

function writeAddress() {
    const hash = isAsItOpens() ? `#${address}` : `#${address}/${view}${words ? '+words' : ''}/${step + 1}`;
    // The browser keeps these over a reload. Leaving the tour adds to its history, so that Back returns.
    const kept = {slide, theme: document.documentElement.className};
    if (/^#\d/.test(location.hash) && !isOnTour())
        history.pushState(kept, '', hash);
    else if (location.hash !== hash || JSON.stringify(history.state) !== JSON.stringify(kept))
        history.replaceState(kept, '', hash);
}

/** @param {string} to An address that was typed may name a knob at its default. */
function withoutDefaults(to) {
    const parts = to.split(':'), lesson = lecture.lessons.find(each => each.name === parts[0]);
    const defaults = lesson ? lesson.knobNames.map((name, k) => `${name}=${lesson.defaults[k]}`) : [];
    return parts.filter(part => !defaults.includes(part)).join(':');
}

async function readAddress() {
    if (history.state)
        slide = Math.min(history.state.slide, sections.length - 1);
    const [to, name, number] =
        (new URLSearchParams(`to=${location.hash.slice(1).replace(/\+/g, '%2B')}`).get('to') || '1')
            .split('/');
    if (!await go(withoutDefaults(to))) {
        await go(String(slide + 1));
        say('This page has no screen at that address');
    } else if (name) {
        openView(name.replace('+words', ''), name.endsWith('+words'));
        step = wrapped((parseInt(number) || firstStep() + 1) - 1, currentScreens().length || 1);
    }
}

// What the keys and the buttons do

function pause() {
    clearInterval(playTimer);
    playTimer = 0;
}

/** @param {string} text */
function say(text) {
    byId('message').textContent = text;
    byId('message').hidden = false;
    clearTimeout(messageTimer);
    messageTimer = setTimeout(() => byId('message').hidden = true, MESSAGE_MS);
}

/** @param {string} name */
const toggleView = name => openView(view === name && !words ? panel : name);

/**
 * A rung is drawn only at its own recorded knobs, so the figures on its ladder may be at others than before.
 * @type {(lesson: Lesson, before: string[], now: string[]) => void}
 */
function sayWhichKnobsMoved(lesson, before, now) {
    const moved =
        lesson.knobNames.map((name, k) => `${name}=${now[k]}`).filter((_, k) => now[k] !== before[k]);
    if (moved.length > 0)
        say(`On this rung, the ladder is at ${moved.join(' and ')}`);
}

/** @param {number} mode */
async function chooseMode(mode) {
    const lesson = currentLesson(), choice = choices.get(packName);
    if (place && place.rows && place.rows[mode]) {
        await go(place.rows[mode]);
    } else if (place && lesson && choice && lesson.modes[mode]) {
        const before = place.values;
        await goBeside(await nearestRung(lesson, mode, choice.values), place.firstHidden);
        sayWhichKnobsMoved(lesson, before, place.values);
        choices.set(packName, {mode, values: choice.values}); // this rung may not use every knob
    }
}

/** @param {Lesson | undefined} lesson */
async function chooseLesson(lesson) {
    if (!lesson)
        return say('That lesson is not in this lecture');
    const {mode, values} = choices.get(lesson.name) || {mode: lesson.firstMode, values: lesson.values};
    await go(await nearestRung(lesson, mode, values));
}

/** @type {Record<string, (argument: any) => unknown>} */
const actions = {
    slide: index => go(String(index + 1)),
    // From a rung, the way back leads to the slide that the reader left.
    walk(direction) {
        const to = direction < 0 && !isOnTour() ? slide : slide + direction;
        return actions.slide(Math.max(0, Math.min(sections.length - 1, to)));
    },
    lesson: index => chooseLesson(lecture.lessons.find(lesson => lesson.index === index)),
    moveLesson(direction) {
        const at = lecture.lessons.findIndex(lesson => lesson.name === packName);
        return chooseLesson(lecture.lessons[wrapped(at < 0 ? Math.min(0, direction) : at + direction,
                                                    lecture.lessons.length)]);
    },
    mode: chooseMode,
    moveMode: direction => place && chooseMode(place.mode + direction),
    knob: index => knob = index,
    moveKnob(direction) {
        const chosen = chosenKnob();
        if (place && chosen)
            knob = place.knobs[wrapped(place.knobs.indexOf(chosen) + direction, place.knobs.length)].index;
    },
    async turn(direction) {
        const chosen = chosenKnob(), to = chosen && (direction > 0 ? chosen.higher : chosen.lower);
        if (place && to)
            await goBeside(to, place.firstHidden);
        else if (chosen)
            say(`No ${direction > 0 ? 'higher' : 'lower'} ${chosen.name} was recorded. ${HOW_TO_WALK}`);
        else
            say(`This screen has no knob to turn. ${HOW_TO_WALK}`);
    },
    step(direction) {
        pause();
        step = wrapped(step + direction, currentScreens().length || 1);
    },
    play() {
        const shown = currentView();
        if (playTimer)
            pause();
        else if (shown && shown.stepMs && !words)
            playTimer = setInterval(() => {
                step = wrapped(step + 1, shown.screens.length);
                showScreen();
            }, shown.stepMs);
        else
            actions.step(1);
    },
    // From the code, the counters or the words, it first goes back to the panel that they cover.
    panel() {
        if (!place)
            return;
        const next = place.panels[wrapped(place.panels.indexOf(panel) + 1, place.panels.length)];
        openView(view !== panel || words ? panel : next);
    },
    togglePanel: name => place && openView(view === name ? place.panels[0] : name),
    // In the user's own file, the code and the counts are panels like any other.
    code() {
        if (place && place.rows)
            openView(view === 'code' ? 'main' : 'code');
        else if (view === 'code')
            openView('whole-code');
        else
            openView(view === 'whole-code' ? panel : 'code');
    },
    counters() {
        if (place && place.rows)
            openView(view === 'counts' ? 'main' : 'counts');
        else
            toggleView('counters');
    },
    words: () => openView(view, !words),
    async guess() {
        if (!place || place.rows)
            return;
        const {plain, firstHidden} = place, {places} = await unpack(packName);
        const other = address !== plain ? plain : firstHidden < 0 ? `${plain}:hiding` : `${plain}:revealed`;
        const choice = choices.get(packName);
        await goBeside(places[other] ? other : plain, -1);
        if (choice)
            choices.set(packName, choice);
        if (place.firstHidden < 0)
            say('All results are shown');
        else if (address.endsWith(':revealed'))
            say('Later results stay hidden, for the questions to come');
        else if (place.firstHidden > place.mode)
            say('Later results are hidden. Go to the next rung, guess, and press G');
    },
    async reset() {
        const lesson = currentLesson();
        choices.delete(packName);
        await (lesson ? chooseLesson(lesson) : go(String(slide + 1)));
    },
    async close() {
        if (helpDialog.open)
            helpDialog.close();
        else if ((!words && view === panel) || (isOnTour() && isAsItOpens()))
            await actions.slide(slide);
        else
            openView(words ? view : place && place.rows ? 'main' : panel);
    },
    notes: () => byId('notes').hidden = !byId('notes').hidden,
    zoom: direction => zoom = Math.max(1, Math.min(MOST_ZOOM, zoom + direction / 2)),
    magnify: () => zoom = zoom > 1 ? 1 : 3,
    theme: () => document.documentElement.className =
        document.documentElement.className === 'dark' ? 'light' : 'dark',
    fullScreen() {
        const changed = document.fullscreenElement   ? document.exitFullscreen()
                        : document.fullscreenEnabled ? document.documentElement.requestFullscreen()
                                                     : Promise.reject();
        changed.catch(() => say('This browser does not allow full screen here'));
    },
    blank: () => byId('blank').hidden = !byId('blank').hidden,
    help: () => helpDialog.open ? helpDialog.close() : helpDialog.showModal(),
    needsTheWindow: () => say('That key works only in petalscope\'s own window'),
};

// Showing it

const visibleSvg = () =>
    /** @type {SVGSVGElement} */ (document.querySelector('#slides > :not([hidden]) > svg'));

function showScreen() {
    const isSlide = address === String(slide + 1) && isAsItOpens(), pack = packs.get(packName);
    sections.forEach((section, index) => {
        if (isSlide && index === slide)
            section.removeAttribute('hidden');
        else if (!section.hidden)
            section.setAttribute('hidden', 'until-found');
    });
    byId('elsewhere').hidden = isSlide;
    byId('hint').hidden = true;
    if (!isSlide && pack)
        visibleSvg().innerHTML = pack.screens[currentScreens()[step]]
                                     .split(' ')
                                     .map(range => {
                                         const [first, last] = range.split('-').map(Number);
                                         return pack.elements.slice(first, last + 1).join('');
                                     })
                                     .join('');
    const chosen = chosenKnob(),
          target = place && place.knobs.length > 1 && chosen && `${lecture.targets.knob} ${chosen.index}`;
    for (const box of visibleSvg().querySelectorAll('[data-target]'))
        box.classList.toggle('chosen', box.getAttribute('data-target') === target);
}

/** @type {(id: string, options: [number, string][], chosen: number, without: string) => void} */
function fillSelect(id, options, chosen, without) {
    const select = selectById(id), isChosen = options.some(([value]) => value === chosen);
    select.replaceChildren(
        ...options.map(([value, label]) => new Option(label, String(value), false, value === chosen)));
    if (!isChosen)
        select.prepend(Object.assign(new Option(without, '', false, true), {disabled: true}));
    select.disabled = options.length === 0;
}

/** @type {(id: string, texts: string[]) => void} */
function fillParagraphs(id, texts) {
    if (byId(id).textContent !== texts.join('')) // or a screen reader would say it again
        byId(id).replaceChildren(
            ...texts.map(text => Object.assign(document.createElement('p'), {textContent: text})));
}

/**
 * @param {Element} text With the sign that says whether it was added or removed, which is drawn before it.
 */
function lineOfCode(text) {
    let before = text.previousElementSibling;
    while (before && before.tagName !== 'text')
        before = before.previousElementSibling;
    const sign = before && before.textContent || '';
    const margin = ['+', '−', '>'].includes(sign) ? sign : ' ';
    return `${margin} ${text.textContent}`;
}

function showControls() {
    const lesson = currentLesson(), shown = currentView(), chosen = chosenKnob();
    const onTour = isOnTour();
    fillSelect('slide', sections.map((_, index) => [index, `${index + 1} / ${sections.length}`]),
               onTour ? slide : -1, `after ${slide + 1}`);
    fillSelect('lesson', lecture.lessons.map(each => [each.index, each.label]), lesson ? lesson.index : -1,
               'Lesson');
    const pack = packs.get(packName), rows = place && place.rows || [];
    const modes = lesson ? lesson.modes : rows.map(row => pack && pack.places[row].label || '');
    fillSelect('mode', modes.map((label, index) => [index, label]), place ? place.mode : -1, 'Rung');
    fillSelect('knob', (place ? place.knobs : []).map(each => [each.index, `${each.name}: ${each.shown}`]),
               chosen ? chosen.index : -1, 'Knob');
    const hasPanes = Boolean(place && place.views.code);
    /** @type {Record<string, boolean>} */
    const usable = {
        turn: Boolean(chosen),
        step: currentScreens().length > 1,
        play: Boolean(shown && shown.stepMs && !words),
        panel: Boolean(place),
        code: hasPanes,
        counters: hasPanes,
        words: Boolean(place),
        guess: Boolean(lesson)
    };
    /** @type {Record<string, boolean>} */
    const pressed = {
        play: playTimer > 0,
        code: hasPanes && view.endsWith('code'),
        counters: hasPanes && /^count/.test(view),
        words: Boolean(place) && words,
        guess: Boolean(place && place.firstHidden >= 0),
        notes: !byId('notes').hidden,
        magnify: zoom > 1
    };
    for (const button of document.querySelectorAll('nav button')) {
        const action = button.getAttribute('data-action') || '';
        button.toggleAttribute('disabled', usable[action] === false);
        if (action in pressed)
            button.setAttribute('aria-pressed', String(pressed[action]));
    }
    document.body.style.setProperty('--zoom', String(zoom));
    fillParagraphs('prose', [...visibleSvg().querySelectorAll('.prose')].map(text => text.textContent || ''));
    byId('code').textContent = [...visibleSvg().querySelectorAll('.code')].map(lineOfCode).join('\n');
    fillParagraphs('notes', (onTour && lecture.slides[slide].note || 'This screen has no note.').split('\n'));
}

// Unpacking takes a moment, so actions wait in line, and keys that come fast keep their order.
let line = Promise.resolve();

/** @type {(action: () => unknown, isHeld?: boolean) => void} */
function run(action, isHeld = false) {
    line = line.then(async () => {
                   await action();
                   showScreen();
                   showControls();
                   if (!isHeld) // browsers limit how often an address may change
                       writeAddress();
               })
               .catch(error => say(`This page cannot go on in this browser: ${error}`));
}

// Input

/**
 * @param {KeyboardEvent} event As in the window, the top row and letters that are not Latin go by their
 *     place.
 */
function typedKey(event) {
    const byPlace = event.code.startsWith('Digit')
                        ? !event.shiftKey && !event.altKey && !event.getModifierState('AltGraph')
                        : event.code.startsWith('Key') && /^[^\p{Script=Latin}\P{L}]$/u.test(event.key);
    return byPlace ? event.code.slice(-1) : event.key === ' ' ? 'space' : event.key;
}

/** @param {KeyboardEvent} event */
function keyName(event) {
    const name = typedKey(event).toLowerCase().replace('arrow', '').replace(/^page/, 'page_');
    return event.shiftKey && `shift+${name}` in lecture.keys ? `shift+${name}` : name;
}

/** @param {string} name Past the last knob, Tab goes on to the buttons. */
function tabPicksAKnob(name) {
    const knobs = place ? place.knobs : [];
    return name === 'tab' ? chosenKnob() !== knobs[knobs.length - 1] : chosenKnob() !== knobs[0];
}

addEventListener('keydown', event => {
    const name = keyName(event), focus = event.target;
    // AltGr and Option type [ and ] on many layouts.
    const isShortcut = event.metaKey || (event.ctrlKey !== event.altKey && !/^[[\]]$/.test(name));
    const isOnControl = focus instanceof HTMLButtonElement || focus instanceof HTMLSelectElement;
    const isForControl = name.endsWith('tab')
                             ? isOnControl || !tabPicksAKnob(name)
                             : isOnControl && (name === 'space' || focus instanceof HTMLSelectElement);
    if (isShortcut || isForControl || !Object.keys(lecture.keys).includes(name)) {
        byId('blank').hidden = byId('blank').hidden || name !== 'shift';
        return;
    }
    event.preventDefault();
    const [action, argument] = lecture.keys[name];
    if (helpDialog.open && action !== 'help' && action !== 'close')
        helpDialog.close();
    // Any key brings a blank screen back. One that walks does no more, so the class sees the slide that it
    // left.
    run(() => {
        const wasBlank = !byId('blank').hidden;
        byId('blank').hidden = true;
        return wasBlank && (action === 'blank' || action === 'walk') ? undefined : actions[action](argument);
    }, event.repeat);
});
addEventListener('keyup', () => line.then(writeAddress));
addEventListener('hashchange', () => run(readAddress));
byId('blank').addEventListener('click', () => run(() => actions.blank(1)));

for (const button of document.querySelectorAll('button'))
    button.addEventListener('click', event => {
        const {action, argument} = button.dataset;
        if (event.detail > 0) // after a click, Space and Tab are the lecture's keys again
            button.blur();
        if (action)
            run(() => actions[action](Number(argument)));
    });

for (const select of document.querySelectorAll('select'))
    select.addEventListener('change', () => {
        const value = Number(select.value);
        select.blur();
        run(() => actions[select.id](value));
    });

// The browser's own search has found text on a hidden slide.
sections.forEach((section, index) =>
                     section.addEventListener('beforematch', () => run(() => actions.slide(index))));

/** @type {(event: MouseEvent, attribute: string) => string | null} */
function attributeUnder(event, attribute) {
    const box = document.elementsFromPoint(event.clientX, event.clientY)
                    .find(element => element.hasAttribute(attribute));
    return box ? box.getAttribute(attribute) : null;
}

/** @param {MouseEvent} event */
function showHint(event) {
    const hint = byId('hint');
    hint.textContent = attributeUnder(event, 'data-hint');
    hint.hidden = !hint.textContent;
    hint.style.left = `${Math.max(0, Math.min(event.clientX + HINT_GAP, innerWidth - hint.offsetWidth))}px`;
    hint.style.top = `${Math.max(0, event.clientY - HINT_GAP - hint.offsetHeight)}px`;
}

byId('stage').addEventListener('pointermove', showHint);
byId('stage').addEventListener('mouseleave', () => byId('hint').hidden = true);
byId('stage').addEventListener('click', event => {
    const [kind, argument] = (attributeUnder(event, 'data-target') || '-1').split(' ').map(Number);
    if (kind === lecture.targets.mode || kind === lecture.targets.knob)
        run(() => kind === lecture.targets.mode ? chooseMode(argument) : knob = argument);
    line.then(() => showHint(event)); // a finger cannot point without a click
});

if (history.state)
    document.documentElement.className = history.state.theme;
run(readAddress);
