#include "daemon/guests/recording/replay_check.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "daemon/guests/recording/pinning.hpp"
#include "daemon/guests/recording/random_player.hpp"
#include "daemon/terminal/guest_events.hpp"

namespace gloam::daemon {

namespace {

using protocol::EventKind;

Question question_of(const protocol::Event& event) {
  return {{protocol::RequestKind::events, protocol::encode_events({&event, 1})}, 1};
}

std::string event_in_words(std::size_t index, const protocol::Event& event) {
  const std::string what = event.kind == EventKind::key ? "the key " + protocol::name(event.key())
                           : event.kind == EventKind::attach  ? "a start"
                           : event.kind == EventKind::hang_up ? "a hang-up"
                           : event.kind == EventKind::resize  ? "a resize"
                                                              : "another input";
  return fmt::format("event {}, {}", index, what);
}

std::string difference_between(const protocol::Reply& played, const protocol::Reply& replayed) {
  const std::vector<std::string> first = lines_of(played.output);
  const std::vector<std::string> second = lines_of(replayed.output);
  const auto [one, other] = std::ranges::mismatch(first, second);
  if (one == first.end() && other == second.end()) {
    return "the calls are the same, but the screen or the result differs";
  }
  return fmt::format(
      "the first call that differs was {} in play, and {} in the replay. It came after {}",
      one == first.end() ? "none" : printable(*one),
      other == second.end() ? "none" : printable(*other),
      one == first.begin() ? "the event itself" : printable(*std::prev(one)));
}

}  // namespace

ReplayCheck::ReplayCheck(const Sandbox& sandbox, Engine engine, GuestEntry entry,
                         const std::string& options, std::vector<std::string> phrases)
    : sandbox_(sandbox),
      engine_(std::move(engine)),
      entry_(std::move(entry)),
      phrases_(std::move(phrases)) {
  if (!entry_.options.empty()) {
    inputs_[filled_in(entry_.options, player_values(entry_, "checker"))] = options;
  }
}

std::string ReplayCheck::check_game(std::uint64_t seed, std::int64_t most_keys) {
  const std::string seed_text = std::to_string(seed);
  replay_ = {.setup = {.player = "checker",
                       .mode = entry_.name,
                       .ruleset = engine_.ruleset(),
                       .seed = protocol::seed_from_text(seed_text),
                       .seed_text = seed_text}};
  replay_.commitments = protocol::commit_to(replay_.setup);
  replay_.engine_hash = engine_.image->hash();
  replies_.clear();
  play(seed, most_keys);
  ++totals_.games;
  totals_.ended_games += replay_.result.empty() ? 0 : 1;
  totals_.resizes += protocol::count_events(replay_.log, EventKind::resize);
  totals_.hang_ups += protocol::count_events(replay_.log, EventKind::hang_up);
  totals_.sittings += protocol::count_events(replay_.log, EventKind::attach);
  for (const auto& [name, value] : replies_.back().status) {
    if (name.starts_with("unknown_call.")) {
      totals_.unknown_calls.insert(name.substr(name.find('.') + 1));
    }
  }
  totals_.keys += replies_.back().status.number("keys");
  totals_.has_secret_dice =
      totals_.has_secret_dice || replies_.back().status.text("dice") == "secret";
  const std::string difference = compare_traces();
  return difference.empty() ? verify_at_speed() : difference;
}

void ReplayCheck::play(std::uint64_t seed, std::int64_t most_keys) {
  RandomPlayer player(seed, phrases_);
  BlockingEngine engine(sandbox_, *engine_.image);
  engine.ask(start_question(replay_.setup, {{"use", "trace"}}));
  const auto apply = [&](const protocol::Event& event) {
    replies_.push_back(engine.ask(question_of(event)));
    replay_.log.push_back(event);
  };
  for (const auto& [path, contents] : inputs_) {
    std::ranges::for_each(file_events(path, contents), apply);
  }
  apply(player.next_attach());
  while (!replies_.back().ending && replies_.back().status.number("keys") < most_keys) {
    const protocol::Event event =
        replies_.back().leave ? player.next_attach() : player.next_in_game();
    try {
      apply(event);
    } catch (const EngineInterrupted&) {
      throw;
    } catch (const EngineError& error) {
      totals_.crashes.push_back(fmt::format(
          "seed {}, {}: {}", seed, event_in_words(replay_.log.size(), event), error.what()));
      return;
    }
    if (const auto checkpoint = replies_.back().checkpoint;
        checkpoint && !replies_.back().ending && !replies_.back().leave) {
      apply(
          protocol::checkpoint_event(*checkpoint, static_cast<std::uint32_t>(replay_.log.size())));
    }
  }
  if (const auto& ending = replies_.back().ending) {
    replay_.result = ending->result;
  }
  keep_shared_files(folder_in(engine));
}

// A file that this game has used up is not passed on.
void ReplayCheck::keep_shared_files(const std::map<std::string, std::string>& folder) {
  const std::filesystem::path home = filled_in(entry_.folder, player_values(entry_, "checker"));
  const auto is_shared = [&](const std::string& path) {
    return !path.ends_with('/') &&
           (std::ranges::any_of(entry_.bones,
                                [&](const std::string& pattern) {
                                  return fnmatch((home / pattern).c_str(), path.c_str(),
                                                 FNM_PATHNAME) == 0;
                                }) ||
            std::ranges::any_of(entry_.shared, [&](const std::string& shared) {
              return !entry_.results.empty() &&
                     (shared.ends_with('/') ? path.starts_with((home / shared).string())
                                            : path == home / shared);
            }));
  };
  std::erase_if(inputs_, [&](const auto& input) {
    return is_shared(input.first) && !folder.contains(input.first);
  });
  for (const auto& [path, contents] : folder) {
    if (is_shared(path) && !contents.empty() && inputs_.insert_or_assign(path, contents).second) {
      ++totals_.shared_files;
    }
  }
}

std::string ReplayCheck::compare_traces() const {
  BlockingEngine engine(sandbox_, *engine_.image);
  engine.ask(start_question(replay_.setup, {{"use", "trace"}}));
  for (std::size_t index = 0; index < replay_.log.size(); ++index) {
    if (const protocol::Reply reply = engine.ask(question_of(replay_.log[index]));
        reply != replies_[index]) {
      return "at " + event_in_words(index, replay_.log[index]) + ", " +
             difference_between(replies_[index], reply);
    }
  }
  return "";
}

std::string ReplayCheck::verify_at_speed() {
  const auto start = std::chrono::steady_clock::now();
  const Verdict verdict = verify(sandbox_, engine_, replay_);
  totals_.replay_seconds +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return verdict.is_verified() || verdict.is_reported
             ? ""
             : "the verifier objects: " + verdict.objection;
}

}  // namespace gloam::daemon
