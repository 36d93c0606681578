#include "daemon/watching/theatre.hpp"

#include <utility>

#include "daemon/watching/fetched_game.hpp"
#include "daemon/watching/live_stage.hpp"

namespace gloam::daemon {
namespace {

/// After the game's number, in a chat notice's subject.
constexpr char late_stage_mark = '+';

}  // namespace

Theatre::Theatre(const Workers& workers, EngineArchive& archive, Gate& gate, std::int64_t node_id)
    : house_{workers.loop(), archive.sandbox(), gate},
      archive_(archive),
      node_id_(node_id),
      log_poll_(workers, Lane::terminal_polls, std::chrono::milliseconds(50),
                [this] { ask_for_logs(); }),
      notes_poll_(workers, Lane::terminal_polls, std::chrono::seconds(1),
                  [this] { compare_notes(); }),
      guest_stages_(house_, workers) {
  notes_poll_.wake();
}

std::shared_ptr<LiveStage> Theatre::find(std::int64_t game_id) const {
  const auto entry = stages_.find(game_id);
  return entry == stages_.end() ? nullptr : entry->second.lock();
}

std::shared_ptr<Stage> Theatre::find(const sql::StageId& id) const {
  if (sql::is_sitting(id.game_id)) {
    return guest_stages_.find(-id.game_id);
  }
  const auto live = find(id.game_id);
  return live && id.is_late ? live->late_stage() : live;
}

std::shared_ptr<LiveStage> Theatre::add_stage(std::int64_t game_id) {
  auto stage = std::make_shared<LiveStage>(house_, game_id, [this, game_id] {
    adrift_.insert(game_id);
    log_poll_.wake();
  });
  stages_[game_id] = stage;
  return stage;
}

std::shared_ptr<Stage> Theatre::present(const std::shared_ptr<LiveGame>& game) {
  std::shared_ptr<LiveStage> stage = find(game->id());
  if (!stage) {
    stage = add_stage(game->id());
  }
  stage->present(game);
  return stage;
}

std::shared_ptr<FetchedGame> Theatre::to_fetch(std::int64_t game_id) {
  if (sql::is_sitting(game_id) || find(game_id)) {
    return nullptr;
  }
  std::shared_ptr<FetchedGame> game = fetches_[game_id].lock();
  if (!game) {
    fetches_[game_id] = game = std::make_shared<FetchedGame>(archive_, game_id);
  }
  return game;
}

std::shared_ptr<Stage> Theatre::stage_of(std::int64_t game_id, const FetchedGame* fetched) {
  std::shared_ptr<LiveStage> stage = find(game_id);
  if (!stage && fetched != nullptr) {
    stage = add_stage(game_id);
    stage->follow(fetched->game(), fetched->scene());
  }
  return stage;
}

// A short list is always fresh. A long one is kept for up to a second, which bounds the share of
// the loop's time that making it can take.
std::shared_ptr<const Programme> Theatre::programme() {
  if (programme_ && Clock::now() < programme_expiry_) {
    return programme_;
  }
  std::vector<Billing> games;
  games.reserve(stages_.size() + games_elsewhere_.size());
  for (const auto& [id, weak] : stages_) {
    const auto stage = weak.lock();
    if (const auto game = stage ? stage->played_here() : std::nullopt) {
      games.emplace_back(*game);
    }
  }
  for (const auto& stage : guest_stages_.all()) {
    if (const auto game = stage->played_here()) {
      games.emplace_back(*game);
    }
  }
  std::erase_if(games,
                [this](const Billing& game) { return !public_players_.contains(game.player); });
  games.insert(games.end(), games_elsewhere_.begin(), games_elsewhere_.end());
  for (Billing& game : games) {
    const auto stage = find(sql::StageId{game.id, false});
    game.watcher_count = stage ? stage->watcher_count() : house_.crowd_at({game.id, false}).count;
  }
  const auto cost = static_cast<int>(std::min<std::size_t>(games.size() + stages_.size(), 2000));
  programme_expiry_ = Clock::now() + cost * std::chrono::microseconds(500);
  programme_ = std::make_shared<Programme>(std::move(games));
  return programme_;
}

void Theatre::freshen(sql::GameList& games) const {
  for (sql::GameSummary& game : games) {
    const bool is_hidden = game.is_private() && game.state != "live";
    const auto stage = game.has_ended() || is_hidden ? nullptr : find(game.id);
    if (const auto here = stage ? stage->played_here() : std::nullopt) {
      for (const auto& [name, value] : here->status) {
        game.facts.set(name, value);
      }
    }
  }
}

void Theatre::freshen(std::vector<sql::GameInPlay>& games) const {
  for (sql::GameInPlay& game : games) {
    const auto stage = find(game.id);
    if (auto here = stage ? stage->played_here() : std::nullopt) {
      game = std::move(*here);
    }
  }
}

void Theatre::recheck_audiences(std::string_view player) {
  for (const auto& stage : guest_stages_.all()) {
    if (player.empty() || stage->player() == player) {
      stage->recheck_audience();
    }
  }
  for (const auto& [id, weak] : stages_) {
    if (const auto stage = weak.lock(); stage && (player.empty() || stage->player() == player)) {
      stage->recheck_audience();
      if (const auto late = stage->late_stage()) {
        late->recheck_audience();
      }
    }
  }
}

void send_chat(sql::Connection& database, const sql::StageId& stage, const std::string& speaker,
               const std::string& text) {
  std::string subject = std::to_string(stage.game_id);
  if (stage.is_late) {
    subject += late_stage_mark;
  }
  sql::send_notice(database, {sql::Notice::Kind::chat, subject, speaker + ' ' + text});
}

void Theatre::hear_chat(const sql::Notice& notice) {
  constexpr std::size_t most_recent_lines = 1000;
  const std::size_t mark = notice.subject.find(late_stage_mark);
  const auto game_id = protocol::parse_integer(notice.subject.substr(0, mark));
  const std::size_t space = notice.text.find(' ');
  if (!game_id || space == std::string::npos) {
    return;
  }
  const sql::StageId id{*game_id, mark != std::string::npos};
  const ChatLine line{notice.text.substr(0, space), notice.text.substr(space + 1)};
  if (house_.recent_chat.size() == most_recent_lines) {
    house_.recent_chat.pop_front();
  }
  house_.recent_chat.emplace_back(id, line);
  if (const auto stage = find(id)) {
    stage->hear_chat(line);
  }
}

void Theatre::ask_for_logs() {
  std::vector<sql::LogPlace> places;
  std::erase_if(adrift_, [&](std::int64_t game_id) {
    const auto stage = find(game_id);
    const auto place = stage ? stage->place() : std::nullopt;
    if (place) {
      places.push_back(*place);
    }
    return !place;
  });
  if (places.empty()) {
    return;
  }
  log_poll_.ask(
      [places](sql::Connection& database) { return sql::all_news_after(database, places); },
      [this, places](const std::vector<sql::LogNews>& news) {
        for (std::size_t index = 0; index < places.size(); ++index) {
          if (const auto stage = find(places[index].game_id)) {
            stage->hear(places[index], news.at(index));
          }
        }
      });
}

sql::Attendance Theatre::take_attendance() {
  const auto has_gone = [](const auto& entry) { return entry.second.expired(); };
  std::erase_if(stages_, has_gone);
  std::erase_if(fetches_, has_gone);
  sql::Attendance attendance;
  for (const auto& [id, weak] : stages_) {
    const auto stage = weak.lock();
    stage->count_into(attendance);
    if (const auto late = stage->late_stage()) {
      late->count_into(attendance);
    }
  }
  for (const auto& stage : guest_stages_.all()) {
    stage->count_into(attendance);
  }
  return attendance;
}

void Theatre::compare_notes() {
  struct Notes {
    sql::Crowds crowds;
    std::vector<Billing> games;
    std::set<std::string> public_players;
  };
  sql::Attendance attendance = take_attendance();
  // If the report of an empty house fails, the one before it soon lapses.
  const bool had_watchers = std::exchange(has_reported_watchers_, !attendance.empty());
  notes_poll_.ask(
      [attendance = std::move(attendance), had_watchers, reporter = reporter_,
       node_id = node_id_](sql::Connection& database) {
        if (had_watchers || !attendance.empty()) {
          sql::report_attendance(database, reporter, attendance);
        }
        const auto games = sql::games_at_other_nodes(database, node_id);
        return Notes{sql::crowds_elsewhere(database, reporter),
                     std::vector<Billing>(games.begin(), games.end()),
                     sql::public_players_at(database, node_id)};
      },
      [this](Notes notes) {
        games_elsewhere_ = std::move(notes.games);
        public_players_ = std::move(notes.public_players);
        seat_crowds(std::move(notes.crowds));
      });
}

void Theatre::seat_crowds(sql::Crowds crowds) {
  const sql::Crowds before = std::exchange(house_.crowds, std::move(crowds));
  const auto tell_differences = [this](const sql::Crowds& these, const sql::Crowds& those) {
    for (const auto& [id, crowd] : these) {
      const auto other = those.find(id);
      const auto stage = other == those.end() || other->second != crowd ? find(id) : nullptr;
      if (stage) {
        stage->on_crowd_changed();
      }
    }
  };
  tell_differences(house_.crowds, before);
  tell_differences(before, house_.crowds);
}

}  // namespace gloam::daemon
