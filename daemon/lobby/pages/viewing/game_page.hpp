#pragma once

#include "daemon/lobby/pages/viewing/viewing_parts.hpp"
#include "daemon/lobby/widgets/text_page.hpp"

namespace gloam::daemon {

/// An ended game's dump, under its verdict.
class GamePage : public TextPage {
 public:
  /// `is_ending` is for a game that the server is about to end.
  GamePage(Session& session, const ViewingParts& viewing, std::int64_t game_id,
           bool is_ending = false)
      : TextPage(session, "Game " + std::to_string(game_id)),
        viewing_(viewing),
        game_id_(game_id),
        is_ending_(is_ending),
        verdict_timer_(session.loop()) {}

  void on_shown() override;

 private:
  std::string more_keys() const override {
    return awaits_last_words_ ? "w: words  r: replay  " : "r: replay  ";
  }
  void on_other_key(protocol::Key key) override;

  const ViewingParts& viewing_;
  std::int64_t game_id_;
  bool is_ending_;
  bool awaits_last_words_ = false;
  Timer verdict_timer_;
  std::chrono::milliseconds verdict_wait_{50};
};

}  // namespace gloam::daemon
