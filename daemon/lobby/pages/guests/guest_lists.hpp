#pragma once

#include "daemon/lobby/pages/viewing/viewing_parts.hpp"
#include "daemon/lobby/widgets/table_page.hpp"
#include "sql/store/guests/guest_boards.hpp"
#include "sql/store/guests/guest_recordings.hpp"

namespace gloam::daemon {

/// What guest games have reported.
class GuestResultsPage : public TablePage {
 public:
  /// At least one of `game` and `player` is set.
  struct Subject {
    std::string game;
    std::string player;
    bool is_by_score = false;
  };

  GuestResultsPage(Session& session, const ViewingParts& viewing, Subject subject)
      : TablePage(session), viewing_(viewing), subject_(std::move(subject)) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  int row_count() const override { return static_cast<int>(results_.size()); }
  void on_row_key(protocol::Key key, int row) override;

  const ViewingParts& viewing_;
  Subject subject_;
  std::int64_t account_id_ = 0;
  std::vector<sql::ListedResult> results_;
};

class RecordingsPage : public TablePage {
 public:
  RecordingsPage(Session& session, const ViewingParts& viewing, sql::RecordingFilter filter)
      : TablePage(session), viewing_(viewing), filter_(std::move(filter)) {}

  void on_shown() override;
  void draw(protocol::Screen& screen) override;

 private:
  int row_count() const override { return static_cast<int>(recordings_.size()); }
  void on_row_key(protocol::Key key, int row) override;

  const ViewingParts& viewing_;
  sql::RecordingFilter filter_;
  sql::GuestRecordings recordings_;
};

}  // namespace gloam::daemon
