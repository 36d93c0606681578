#include "tests/chaos/run/bot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tests/chaos/run/stored_game.hpp"

namespace gloam::chaos {
namespace {

using namespace std::chrono_literals;

/// Returns the receipt on the screen, or "" until it is wholly painted.
std::string receipt_on(const std::string& screen) {
  constexpr std::string_view before = " Ledger receipt: ";
  constexpr std::size_t hash_digits = 32;
  if (!screen.starts_with(before)) {
    return "";
  }
  const std::string receipt = screen.substr(before.size(), screen.find('\n') - before.size());
  const std::size_t dash = receipt.find_first_not_of("0123456789");
  const bool is_whole =
      dash != std::string::npos && receipt[dash] == '-' &&
      receipt.size() == dash + 1 + hash_digits &&
      receipt.find_first_not_of("0123456789abcdef", dash + 1) == std::string::npos;
  return is_whole ? receipt : "";
}

}  // namespace

Bot::Bot(const Deployment& deployment, std::size_t number, std::uint32_t seed, bool is_entrant)
    : deployment_(deployment),
      number_(number),
      is_entrant_(is_entrant),
      name_(fmt::format("{}{}", is_entrant ? "entrant" : "bot", number)),
      dice_(seed),
      database_(deployment.admin_url()) {
  deployment.add_player(name_);
  thread_.start([this](const std::stop_token& stop) { play(stop); });
}

Bot::Observations Bot::stop_and_report() {
  const std::string trouble = thread_.stop();
  Observations observations{.reconnections = reconnections_};
  for (const auto& [key, game] : games_) {
    if (!game.diary.sightings.empty()) {
      observations.diaries.push_back(game.diary);
    }
  }
  if (!has_finished_) {
    observations.trouble = fmt::format("{} did not finish: {}", name_,
                                       trouble.empty() ? "it last saw\n" + last_screen_ : trouble);
  }
  return observations;
}

void Bot::play(const std::stop_token& stop) {
  using test::operator+;
  // A connection that hung stays open, so that a node that wakes still has its keys and its player.
  std::unique_ptr<SshTerminal> abandoned;
  while (!stop.stop_requested() && !has_finished_) {
    const int port =
        deployment_.port_of(is_finishing_ ? number_ : dice_.below(Deployment::node_count));
    has_finished_ = is_entrant_ && is_finishing_;
    const test::Words command = next_command();
    if (port == 0 || command.empty() || has_finished_) {
      std::this_thread::sleep_for(50ms);
      continue;
    }
    // Some waits outlast an engine's time to answer. All grow after failures, for slow machines.
    patience_ = (dice_.below(4) == 0 ? 7s : 1s) + std::min(failed_sittings_++, 20) * 250ms;
    auto line = std::make_unique<SshTerminal>(deployment_.ssh(name_, port) + command);
    try {
      play_sitting(stop, *line);
    } catch (const sql::DatabaseError&) {
      line->drop();
    }
    last_screen_ = line->screen();
    if (!line->is_closed()) {
      abandoned = std::move(line);
    } else if (failed_sittings_ > 0) {
      std::this_thread::sleep_for(200ms);
    }
  }
}

test::Words Bot::next_command() {
  if (!is_entrant_) {
    return {"play", "sprint"};
  }
  try {
    const sql::Rows rows = database_.run(R"(
      select name from tournaments t
      where phase_of(t) = 'running' and not (shares_seed and exists (
        select from games g join accounts a on a.id = g.account_id
        where g.tournament_id = t.id and a.name = $1 and g.ended_at is not null))
      order by id limit 1)",
                                         {name_});
    return rows.empty() ? test::Words() : test::Words{"play", "--tournament", rows[0].text("name")};
  } catch (const sql::DatabaseError&) {
    return {};
  }
}

void Bot::play_sitting(const std::stop_token& stop, SshTerminal& line) {
  Game* game = nullptr;
  if (!line.await(patience_,
                  [&](const auto& screen) { return (game = recognise(screen)) != nullptr; })) {
    return;
  }
  reconnections_ += game->diary.sightings.empty() ? 0 : 1;
  note_sighting(*game, line.screen());
  while (game->place < game->script.keys().size()) {
    if (stop.stop_requested() || !play_burst(line, *game)) {
      return;
    }
    std::this_thread::sleep_for(is_finishing_ ? 0ms : dice_.between(0ms, 100ms));
  }
  await_receipt(line, *game);
}

// A screen is painted only once its node holds the game, so the log that is read after it is final.
Bot::Game* Bot::recognise(const std::string& screen) {
  const auto stored = read_stored_game(database_, newest_game_of(database_, name_));
  if (!stored) {
    return nullptr;
  }
  const protocol::Setup& setup = stored->setup;
  if (!games_.contains(setup.seed.action)) {
    games_.emplace(setup.seed.action, Game{Script(setup, dice_), {.setup = setup}});
  }
  Game& game = games_.at(setup.seed.action);
  const protocol::Log logged = keys_in(stored->log);
  if (std::ranges::mismatch(logged, game.script.keys()).in1 != logged.end()) {
    throw std::runtime_error(fmt::format("the log of game {} is not what was typed", setup.id));
  }
  game.place = logged.size();
  return hash_of_screen(screen) == game.script.screen_after(game.place) ? &game : nullptr;
}

bool Bot::play_burst(SshTerminal& line, Game& game) {
  const std::size_t end =
      game.script.end_of_burst(game.place, is_finishing_ ? 24 : 1 + dice_.below(4));
  const bool is_cut = cuts_due_ > 0;
  line.type(game.script.bytes_between(game.place, end));
  const bool is_answered =
      line.await(is_cut ? dice_.between(0ms, 4ms) : patience_, [&](const std::string& screen) {
        return hash_of_screen(screen) == game.script.screen_after(end);
      });
  if (is_answered) {
    game.place = end;
    note_sighting(game, line.screen());
    failed_sittings_ = 0;
    ++answers_;
  }
  if (is_cut) {
    --cuts_due_;
    line.drop();
  }
  return is_answered && !is_cut;
}

void Bot::await_receipt(SshTerminal& line, Game& game) {
  const auto has_receipt = [](const std::string& screen) { return !receipt_on(screen).empty(); };
  if (has_receipt(line.screen()) || line.await(patience_, has_receipt)) {
    game.diary.receipts.push_back(receipt_on(line.screen()));
    has_finished_ = is_finishing_ && cuts_due_ == 0;
    line.drop();
  }
}

void Bot::note_sighting(Game& game, const std::string& screen) {
  Diary& diary = game.diary;
  if (game.place == game.script.keys().size() && !diary.ending) {
    diary.ending = diary.sightings.size();
  }
  diary.sightings.push_back({game.place, hash_of_screen(screen)});
}

}  // namespace gloam::chaos
