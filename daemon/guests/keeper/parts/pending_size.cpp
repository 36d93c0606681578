#include "daemon/guests/keeper/parts/pending_size.hpp"

#include <algorithm>

namespace gloam::keeper {
namespace {

constexpr std::chrono::milliseconds size_settling_time{150};

}  // namespace

// These games are written for 80x24, and garble their screens when a terminal shrinks below that.
void PendingSize::ask(protocol::Size size, Time now) {
  asked_ = {std::max(size.columns, std::min(told_.columns, protocol::standard_size.columns)),
            std::max(size.rows, std::min(told_.rows, protocol::standard_size.rows))};
  due_ = now + size_settling_time;
}

void PendingSize::on_key() {
  if (game_ == Game::resized) {
    game_ = Game::given_a_key;
  }
}

// On a map the cursor is hidden or on a symbol, so a cursor on a blank means a prompt.
void PendingSize::on_output(const protocol::Screen& screen, Time now) {
  const bool was_waiting = is_waiting_for_time();
  is_at_prompt_ =
      screen.cursor && screen.at(screen.cursor->column, screen.cursor->row).ascii == ' ';
  if (game_ == Game::given_a_key) {
    game_ = Game::ready;
  }
  if (!was_waiting) {
    due_ = now + size_settling_time;
  }
}

bool PendingSize::is_waiting_for_time() const {
  const bool is_smaller = asked_.columns < told_.columns || asked_.rows < told_.rows;
  return asked_ != told_ && game_ == Game::ready && !(is_smaller && is_at_prompt_);
}

std::optional<protocol::Size> PendingSize::take(Time now) {
  if (!is_waiting_for_time() || now < due_) {
    return std::nullopt;
  }
  game_ = Game::resized;
  return told_ = asked_;
}

}  // namespace gloam::keeper
