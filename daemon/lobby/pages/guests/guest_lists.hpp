#pragma once

#include "daemon/lobby/frame/page.hpp"
#include "sql/store/guests/guest_boards.hpp"
#include "sql/store/guests/guest_recordings.hpp"

namespace gloam::daemon {

/// What guest games have reported.
class GuestResultsPage : public Page {
 public:
  /// At least one of `game` and `player` is set.
  struct Subject {
    std::string game;
    std::string player;
    bool is_by_score = false;
  };

  GuestResultsPage(Session& session, Subject subject)
      : Page(session), subject_(std::move(subject)) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  Subject subject_;
  std::int64_t account_id_ = 0;
  std::vector<sql::ListedResult> results_;
  int selected_ = 0;
};

class RecordingsPage : public Page {
 public:
  RecordingsPage(Session& session, sql::RecordingFilter filter)
      : Page(session), filter_(std::move(filter)) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  sql::RecordingFilter filter_;
  sql::GuestRecordings recordings_;
  int selected_ = 0;
};

}  // namespace gloam::daemon
