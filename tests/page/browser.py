"""Drives a lecture's page in Chromium, as a student does. tests/page.c writes the page, and runs this on it."""
import base64
import pathlib
import re
import shutil
import sys
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

PAGE = pathlib.Path(sys.argv.pop(1)).resolve().as_uri()
SHOWN = '#slides > :not([hidden]) > svg'
HOSTILE = '</script><img src=x onerror=alert(1)> {{style}} & <!--'


class LecturePage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in ['--headless=new', '--no-sandbox', '--disable-gpu', '--disable-dev-shm-usage']:
            options.add_argument(flag)
        options.set_capability('goog:loggingPrefs', {'browser': 'ALL'})
        cls.browser = webdriver.Chrome(service=Service(shutil.which('chromedriver')), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log('browser'), [])
        self.assertEqual(self.script('return performance.getEntriesByType("resource").length'), 0)

    def script(self, code, *arguments):
        return self.browser.execute_script(code, *arguments)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def until(self, condition):
        WebDriverWait(self.browser, 30, 0.02).until(lambda _: condition())

    def open(self, address, width=1280, height=760):
        self.browser.execute_cdp_cmd('Emulation.setDeviceMetricsOverride',
                                     {'width': width, 'height': height, 'deviceScaleFactor': 1, 'mobile': width < 500})
        self.browser.get('about:blank')
        self.browser.get(f'{PAGE}#{address}')
        self.until(lambda: self.script('return document.getElementById("slide").length') > 0)

    def text(self):
        return self.script('return [...document.querySelectorAll(arguments[0])].map(t => t.textContent).join("\\n")',
                           f'{SHOWN} text')

    def address(self):
        return self.script('return location.hash.slice(1)')

    def arrive(self, address):
        self.until(lambda: re.fullmatch(address, self.address()))

    def press(self, keys, address=None):
        webdriver.ActionChains(self.browser).send_keys(keys).perform()
        if address:
            self.arrive(address)

    def test_users_text_stays_text(self):
        self.open('1')
        self.assertEqual(self.browser.title, HOSTILE)
        self.assertIn(HOSTILE, ' '.join(self.text().split()))
        self.assertEqual(self.script('return document.images.length'), 0)

    def test_notes_show_only_on_their_key(self):
        self.open('2')
        self.assertNotIn('Secret', self.find('body').text)
        self.press('n')
        self.until(lambda: self.find('#notes').text == f'Secret {HOSTILE}')

    def test_keys_walk_the_tour_and_leave_it(self):
        self.open('1')
        self.press(Keys.PAGE_DOWN * 2, '3')
        self.assertIn('copy: ', self.text())
        self.press(Keys.DOWN, 'memory:strided')
        self.press(Keys.TAB + Keys.RIGHT, r'memory:strided:stride=\d+')
        self.assertIn('\nstride\n' + self.address().split('=')[1], self.text())
        self.press('c', r'.*/code/1')
        self.assertRegex(self.text(), r'\n {4,}held\[k\] = in\[i \* stride\];')
        self.press('k', r'.*/counters/1')
        self.assertIn('sectors', self.text())
        self.press('w', r'.*/counters\+words/1')
        self.assertIn('32 GPU threads', self.text())
        self.press(Keys.PAGE_DOWN, '4')

    def test_an_address_opens_the_same_screen(self):
        self.open('memory:transpose-naive')
        opening = self.text()
        self.press('z', r'memory:transpose-naive/.+')
        address, text = self.address(), self.text()
        self.assertNotEqual(text, opening)
        self.open(address)
        self.assertEqual(self.text(), text)

    def test_the_tour_keeps_its_place_while_the_reader_looks_elsewhere(self):
        self.open('3')
        self.press(Keys.DOWN, 'memory:strided')
        self.browser.refresh()
        self.until(lambda: 'after 3' in self.find('#slide').text)
        self.press(Keys.ESCAPE, '3')
        self.press(Keys.DOWN, 'memory:strided')
        self.browser.back()
        self.until(lambda: 'copy: ' in self.text())

    def test_tab_reaches_the_buttons(self):
        self.open('memory:strided')
        self.press(Keys.TAB)
        self.until(lambda: 'stride' in Select(self.find('#knob')).first_selected_option.text)
        self.press(Keys.TAB * 2)
        self.assertIn(self.browser.switch_to.active_element.tag_name, ['button', 'select'])

    def test_other_layouts_go_by_the_place_of_a_key(self):
        self.open('3', 360, 740)
        self.script('dispatchEvent(new KeyboardEvent("keydown", {key: "\\u0441", code: "KeyC"}))')
        self.until(lambda: '__global__ void copy(' in self.find('#code').text)
        self.script('dispatchEvent(new KeyboardEvent("keydown", {key: "_", code: "Digit8"}))')
        self.arrive('debug:.*')

    def test_a_phone_tells_added_code_from_removed(self):
        self.open('memory:strided/code/1', 360, 740)
        code = self.find('#code').text
        self.assertRegex(code, r'\n− +held\[k\] = in\[i\];')
        self.assertRegex(code, r'\n\+ +held\[k\] = in\[i \* stride\];')

    def test_a_wrong_address_says_so(self):
        self.open('memory:absent/__proto__/x')
        self.assertIn('no screen', self.find('#message').text)
        self.assertEqual(self.address(), '1')

    def test_an_animation_steps_and_plays(self):
        self.open('memory:transpose-shared')
        first = self.find(SHOWN).get_attribute('innerHTML')
        self.press(']', r'.*/\d+')
        stepped = self.find(SHOWN).get_attribute('innerHTML')
        self.assertNotEqual(stepped, first)
        self.press(' ')
        self.until(lambda: self.script('return document.querySelector(arguments[0]).innerHTML', SHOWN) != stepped)

    def test_a_guess_hides_the_figure_until_it_is_revealed(self):
        self.open('4')
        self.assertIn('strided\n?', self.text())
        self.assertEqual(self.script('return document.querySelectorAll(arguments[0]).length',
                                     f'{SHOWN} [data-hint^="strided"]'), 0)
        self.press('g', '4:revealed')
        self.assertRegex(self.text(), r'\nstrided\n[\d,]+\n')

    def test_an_animation_steps_while_later_results_are_hidden(self):
        self.open('memory:transpose-shared:hiding')
        self.press(']', r'memory:transpose-shared:hiding/.*/\d+')
        self.assertIn('padded tile\n?', self.text())

    def test_a_rung_without_the_knob_says_where_its_ladder_is(self):
        self.open('memory:strided:stride=32')
        self.press(Keys.UP, 'memory:copy')
        self.assertIn('the ladder is at stride=4', self.find('#message').text)
        self.press('gg' + Keys.DOWN, 'memory:strided:stride=32')

    def test_an_address_may_name_a_default(self):
        self.open('memory:strided:stride=4')
        self.assertEqual(self.address(), 'memory:strided')

    def test_an_arrow_on_a_card_names_the_keys_that_walk(self):
        self.open('1')
        self.press(Keys.RIGHT)
        self.until(lambda: 'Page Down' in self.find('#message').text)
        self.assertEqual(self.address(), '1')

    def test_escape_leaves_a_slide_as_it_opens(self):
        self.open('6')
        self.press(Keys.ESCAPE + 'n')
        self.until(self.find('#notes').is_displayed)
        self.assertEqual(self.address(), '6')

    def test_a_bar_gives_its_value_and_a_click_chooses_it(self):
        self.open('3')
        figure = re.search(r'\nstrided\n([\d,]+)\n', self.text())[1]
        pointer = webdriver.ActionChains(self.browser, duration=0)
        pointer.move_to_element(self.find(f'{SHOWN} [data-hint^="strided:"]')).perform()
        self.until(lambda: f'{figure} GB/s' in self.find('#hint').text)
        pointer.click().perform()
        self.arrive('memory:strided')

    def test_a_phone_has_it_all_in_reach(self):
        self.open('2', 360, 740)
        self.assertIn('A point', self.find('#prose').text)
        self.assertTrue(self.script('''return [...document.querySelectorAll("nav button, nav select, #stage")]
            .map(each => each.getBoundingClientRect())
            .every(box => box.left >= 0 && box.right <= 360 && box.bottom <= 740)'''))
        self.find('[aria-label="Next slide"]').click()
        self.arrive('3')
        Select(self.find('#mode')).select_by_visible_text('padded tile')
        self.arrive('memory:transpose-padded')
        Select(self.find('#lesson')).select_by_index(1)
        self.arrive('debug:.*')

    def test_the_theme_changes_the_drawing_and_a_full_stop_blanks_it(self):
        self.open('3')
        ink = f'return getComputedStyle(document.querySelector("{SHOWN} text")).fill'
        dark = self.script(ink)
        self.press('t')
        self.until(lambda: self.script(ink) != dark)
        self.press('.')
        self.until(self.find('#blank').is_displayed)
        self.press(Keys.PAGE_DOWN)
        self.until(lambda: not self.find('#blank').is_displayed())
        self.assertEqual(self.address(), '3')

    def test_the_picture_decodes(self):
        self.open('5')
        self.assertIn('A caption', self.text())
        width = self.browser.execute_async_script('''const [shown, done] = arguments, image = new Image();
            image.src = document.querySelector(document.querySelector(shown + " use").href.baseVal).href.baseVal;
            image.decode().then(() => done(image.width), () => done(0))''', SHOWN)
        self.assertGreater(width, 800)

    def test_it_prints_a_slide_a_page(self):
        self.open('memory:copy/code/1')
        pdf = base64.b64decode(self.browser.execute_cdp_cmd('Page.printToPDF', {'preferCSSPageSize': True})['data'])
        self.assertEqual(len(re.findall(rb'/Type /Page\b', pdf)), 6)


unittest.main()
