#include "daemon/lobby/pages/game_page.hpp"

#include <fmt/core.h>

#include "daemon/lobby/look.hpp"
#include "daemon/system/text.hpp"
#include "sql/store/game_records.hpp"

namespace gloam::daemon {

void GamePage::on_shown() {
  fetch(
      visit().services().queries,
      [id = game_id_](sql::Connection& database) {
        sql::GameSummary game = sql::find_game(database, id).value();
        return std::pair(game, sql::dump_of(database, game));
      },
      [this](const std::pair<sql::GameSummary, std::string>& found) {
        game_ = found.first;
        lines_ = lines_of(found.second);
        if (game_->verdict == "pending") {
          verdict_timer_.start(verdict_wait_ *= 2, [this] { on_shown(); });
        } else if (!game_->verdict_reason.empty()) {
          lines_.insert(lines_.begin(), {as_sentence(game_->verdict_reason), ""});
        }
      });
}

void GamePage::on_key(protocol::Key key) {
  const protocol::Size size = visit().size();
  if (look::means_back(key) || key == protocol::Key::enter) {
    visit().go_back();
  } else {
    top_ = look::scrolled(key, top_, last_top(size), look::page_rows(size)).value_or(top_);
  }
}

void GamePage::draw(protocol::Screen& screen) const {
  const int room = look::page_rows(screen.size());
  const int top = std::min(top_, last_top(screen.size()));
  const int bottom = std::min(top + room, static_cast<int>(lines_.size()));
  std::string title = fmt::format("Game {}", game_id_);
  if (game_) {
    title += fmt::format(": {}, {} points, {}, {}", game_->player, game_->facts.number("score"),
                         game_->ranked ? "ranked" : "unranked",
                         game_->verdict == "pending" ? "being checked" : game_->verdict);
  }
  look::draw_frame(screen, title,
                   fmt::format("Arrows, Space, b: scroll   q: back   lines {} to {} of {}", top + 1,
                               bottom, lines_.size()));
  for (int index = top; index < bottom; ++index) {
    screen.write(0, look::first_row + index - top, lines_[index], look::plain);
  }
}

int GamePage::last_top(protocol::Size size) const {
  return std::max(0, static_cast<int>(lines_.size()) - look::page_rows(size));
}

}  // namespace gloam::daemon
