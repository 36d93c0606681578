#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "daemon/watching/guest_stages.hpp"
#include "daemon/watching/log_stage.hpp"
#include "daemon/watching/poll.hpp"
#include "daemon/watching/programme.hpp"
#include "sql/store/game_lists.hpp"
#include "sql/store/notices.hpp"

namespace gloam::daemon {

class EngineArchive;
class FetchedGame;
class LiveStage;

/// The stages at this node, of games that are played at any. One lasts while its player or a
/// watcher is here. Once a second it tells the other nodes who is watching, and learns their
/// watchers and their games.
class Theatre {
 public:
  Theatre(const Workers& workers, EngineArchive& archive, Gate& gate, std::int64_t node_id);

  std::int64_t node_id() const { return node_id_; }

  std::shared_ptr<Stage> present(const std::shared_ptr<LiveGame>& game);

  /// What must be fetched before the game can have a stage. Null if it has one.
  std::shared_ptr<FetchedGame> to_fetch(std::int64_t game_id);
  /// Null if it has none and nothing was fetched. The caller decides who may watch.
  std::shared_ptr<Stage> stage_of(std::int64_t game_id, const FetchedGame* fetched);

  GuestStages& guest_stages() { return guest_stages_; }

  std::shared_ptr<const Programme> programme();

  /// The database lags behind the games that are played here.
  void freshen(sql::GameList& games) const;
  void freshen(std::vector<sql::GameInPlay>& games) const;

  void recheck_audiences(std::string_view player);
  /// A notice from `send_chat`.
  void hear_chat(const sql::Notice& notice);

 private:
  using Clock = std::chrono::steady_clock;

  std::shared_ptr<LiveStage> find(std::int64_t game_id) const;
  std::shared_ptr<Stage> find(const sql::StageId& id) const;
  std::shared_ptr<LiveStage> add_stage(std::int64_t game_id);
  void ask_for_logs();
  void compare_notes();
  sql::Attendance take_attendance();
  void seat_crowds(sql::Crowds crowds);

  House house_;
  EngineArchive& archive_;
  std::int64_t node_id_;
  std::int64_t reporter_ = sql::new_reporter();
  std::map<std::int64_t, std::weak_ptr<LiveStage>> stages_;
  std::map<std::int64_t, std::weak_ptr<FetchedGame>> fetches_;
  /// The games whose stages may need news from the database.
  std::set<std::int64_t> adrift_;
  bool has_reported_watchers_ = false;

  std::vector<Billing> games_elsewhere_;
  /// A game at this node is listed only once its player is known to allow watchers.
  std::set<std::string> public_players_;
  std::shared_ptr<const Programme> programme_;
  Clock::time_point programme_expiry_;

  Poll log_poll_;
  Poll notes_poll_;
  GuestStages guest_stages_;
};

/// To that stage at every node, this one too, so all get its lines in the same order.
void send_chat(sql::Connection& database, const sql::StageId& stage, const std::string& speaker,
               const std::string& text);

}  // namespace gloam::daemon
