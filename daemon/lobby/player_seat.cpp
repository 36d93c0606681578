#include "daemon/lobby/player_seat.hpp"

#include "daemon/lobby/chat.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {

PlayerSeat::PlayerSeat(Visit& visit, std::shared_ptr<LiveGame> game)
    : visit_(visit),
      game_(std::move(game)),
      stage_(visit.services().theatre.present(game_)),
      message_timer_(visit.services().loop),
      fade_timer_(visit.services().loop) {
  stage_->join(*this, Stage::Role::player, stage_->player());
}

PlayerSeat::~PlayerSeat() {
  stage_->leave(*this);
  game_->detach();
}

void PlayerSeat::tell(const std::string& message) {
  message_ = message;
  message_timer_.start(chat_fade_time, [this] {
    message_.clear();
    on_stage_changed();
  });
  on_stage_changed();
}

void PlayerSeat::on_stage_changed() {
  constexpr std::size_t columns = 52;
  constexpr std::size_t most_rows = 4;
  std::vector<std::string> rows = wrapped(message_, columns);
  if (const std::size_t count = stage_->watcher_count(); count > 0) {
    const std::string audience = stage_->audience();
    rows.push_back("Watching: " + (audience.size() <= 26 ? audience : std::to_string(count)) +
                   " (Ctrl-T: chat)");
  }
  rows.resize(std::min(rows.size(), most_rows));
  const auto chat = chat_rows(*stage_, visit_, chat_fade_time, columns, most_rows - rows.size());
  if (!chat.empty()) {
    fade_timer_.start(std::chrono::seconds(2), [this] { on_stage_changed(); });
  }
  rows.insert(rows.end(), chat.begin(), chat.end());
  game_->show_overlay(joined(rows, "\n"));
  visit_.proceed();
}

}  // namespace gloam::daemon
