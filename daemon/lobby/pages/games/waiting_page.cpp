#include "daemon/lobby/pages/games/waiting_page.hpp"

#include <fmt/core.h>

#include "daemon/lobby/frame/style.hpp"

namespace gloam::daemon {

WaitingPage::WaitingPage(Session& session, WaitingLine& line, Task start_game)
    : Page(session), line_(line), start_game_(std::move(start_game)) {
  line_.join(*this);
  redraw_every(std::chrono::seconds(10));
}

void WaitingPage::on_key(protocol::Key key) {
  if (style::means_back(key)) {
    line_.leave(*this);
    session().go_back();
  }
}

void WaitingPage::draw(protocol::Screen& screen) {
  style::draw_frame(screen, "The server is busy", "q: stop waiting");
  screen.write(style::margin, style::first_row,
               fmt::format("Please wait: you are number {} in line.", line_.place_of(*this)),
               style::plain);
  screen.write(style::margin, style::first_row + 1, "Your game will start by itself.",
               style::plain);
}

}  // namespace gloam::daemon
