#pragma once

#include "daemon/guests/recordings/projector.hpp"
#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// The replay of a guest game's sitting.
class RecordingPage : public Page {
 public:
  /// At the end it is paused.
  enum class Start { beginning, end };

  RecordingPage(Visit& visit, std::int64_t id, Start start) : Page(visit), id_(id), start_(start) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;
  bool is_moving() const override { return projector_ && projector_->is_playing(); }

 private:
  void on_failure(const Failure& failure) override;
  std::optional<int> frame_for(protocol::Key key) const;

  std::int64_t id_;
  Start start_;
  Gate::Ticket ticket_;
  std::optional<Projector> projector_;
  protocol::Position corner_;
  bool shows_bar_ = true;
};

/// Such as 1:02:03.
std::string clock_text(std::chrono::seconds time);

}  // namespace gloam::daemon
