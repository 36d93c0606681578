#include "web-scoreboard/screens/runs.hpp"

#include <catch2/catch.hpp>

#include "tests/support/fixtures/basics.hpp"
#include "web-scoreboard/templating/templates.hpp"

namespace gloam::test {
namespace {

using ScreenRuns = std::vector<web::Run>;

}  // namespace

TEST_CASE("cells that look alike make one run and blanks join the run before") {
  protocol::Screen screen({12, 1});
  screen.write(0, 0, "ab");
  screen.write(3, 0, "c d", {.foreground = 214, .bold = true});
  screen.write(8, 0, "e ", {.foreground = 214, .background = 17});
  CHECK(web::runs_of(screen, 0) ==
        ScreenRuns{{"ab ", ""}, {"c d  ", "f214 bold"}, {"e ", "f214 b17"}, {"  ", ""}});
}

TEST_CASE("reversal swaps a run's colours even for blanks") {
  protocol::Screen screen({4, 1});
  screen.write(0, 0, "a ", {.foreground = 3, .reverse = true});
  screen.write(2, 0, " ", {.reverse = true});
  CHECK(web::runs_of(screen, 0) == ScreenRuns{{"a ", "f0 b3"}, {" ", "f0 b7"}, {" ", ""}});
}

TEST_CASE("a glyph that a font may lack has a box of its own") {
  const std::u16string_view glyphs = u"··✶✶───█";
  protocol::Screen screen({9, 1});
  for (int column = 0; column < 8; ++column) {
    screen.put(column, 0, {.ascii = '*', .glyph = glyphs[column]});
  }
  CHECK(web::runs_of(screen, 0) ==
        ScreenRuns{
            {"··", ""}, {"✶", "w1"}, {"✶", "w1"}, {"───", "w3"}, {"█", "w1 solid"}, {" ", ""}});
}

TEST_CASE("a long rule is cut to widths that the palette has") {
  protocol::Screen screen({90, 1});
  for (int column = 0; column < 90; ++column) {
    screen.put(column, 0, {.ascii = '-', .glyph = u'─'});
  }
  const ScreenRuns runs = web::runs_of(screen, 0);
  CHECK(runs.size() == 3);
  for (const web::Run& run : runs) {
    CHECK(contains(web::palette_css(), "." + run.classes + "{"));
  }
}

TEST_CASE("the palette has xterm's cube and greys") {
  const std::string css = web::palette_css();
  CHECK(contains(css, ".f16{color:#000000}"));
  CHECK(contains(css, ".b17{background:#00005f}"));
  CHECK(contains(css, ".f214{color:#ffaf00}"));
  CHECK(contains(css, ".f232{color:#080808}"));
  CHECK(contains(css, ".b255{background:#eeeeee}"));
}

TEST_CASE("a screen's markup has a line for each row and keeps text as text") {
  protocol::Screen screen({3, 2});
  screen.write(0, 0, "<b>", {.foreground = 9});
  CHECK_THAT(web::Templates().render("parts/screen", web::screen_view(screen)),
             Catch::StartsWith(R"(<div class="screen" data-columns="3" data-rows="2">)"
                               R"(<div class="line"><span class="f9">&lt;b&gt;</span></div>)"
                               R"(<div class="line"><span class="">   </span></div></div>)"));
}

}  // namespace gloam::test
