#include "daemon/engines/verifier/verify.hpp"

#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/engines/verifier/story_builder.hpp"

namespace gloam::daemon {
namespace {

using protocol::EventKind;

std::string objection_to_result(const protocol::Fields& claimed, const protocol::Fields& found) {
  if (claimed.empty() != found.empty()) {
    return claimed.empty() ? "no result is claimed, but the log ends the game"
                           : "a result is claimed, but the log does not end the game";
  }
  // The most readable fields are compared first, since a differing hash explains little.
  std::vector<std::string> names{"score", "outcome", "turns", "depth", "keys", "cause"};
  for (const auto* fields : {&found, &claimed}) {
    for (const auto& [name, value] : *fields) {
      names.push_back(name);
    }
  }
  for (const std::string& name : names) {
    if (claimed.has(name) == found.has(name) && claimed.text(name) == found.text(name)) {
      continue;
    }
    if (name == "hash") {
      return "the final state is not the claimed one, so the fault lies after the last checkpoint";
    }
    return fmt::format("the claimed {} is {}, but the replay gives {}", printable(name),
                       in_quotes(claimed.text(name)), in_quotes(found.text(name)));
  }
  return "";
}

std::optional<std::uint32_t> key_that_crashes_verifier(const Sandbox& sandbox, const Engine& engine,
                                                       const protocol::Setup& setup,
                                                       const protocol::Log& log,
                                                       std::uint32_t first_suspect) {
  const protocol::Log effective = protocol::without_voided_keys(log);
  const std::span events(effective);
  std::optional<std::uint32_t> trying;
  try {
    BlockingEngine verifier(sandbox, *engine.image);
    verifier.ask(start_question(setup, {{"use", "verify"}}));
    const std::size_t sound_count = std::min<std::size_t>(first_suspect, events.size());
    for (const Question& question : history_questions(events.first(sound_count))) {
      verifier.ask(question);
    }
    for (trying = first_suspect; *trying < events.size(); ++*trying) {
      verifier.ask(history_questions(events.subspan(*trying, 1)).front());
    }
    return std::nullopt;
  } catch (const EngineInterrupted&) {
    return std::nullopt;
  } catch (const EngineError&) {
    return trying && can_be_voided(events[*trying].kind) ? trying : std::nullopt;
  }
}

}  // namespace

void Verdict::reject_for(const std::string& fault) {
  if (!fault.empty()) {
    objection = fault;
    is_reported = false;
  }
}

std::string objection_to_setup(const protocol::Replay& replay) {
  const protocol::Setup& setup = replay.setup;
  const protocol::Commitments commitments = protocol::commit_to(setup);
  if (commitments.world != replay.commitments.world) {
    return "the seed's world key does not match its commitment";
  }
  if (commitments.action != replay.commitments.action) {
    return "the seed's action key, or the game's id, player, mode or ruleset, does not match the "
           "commitment";
  }
  if (!setup.seed_text.empty() && protocol::seed_from_text(setup.seed_text) != setup.seed) {
    return "the seed is not the one that its text gives";
  }
  if (replay.ranked && !setup.seed_text.empty()) {
    return "a game with a chosen seed is marked as ranked";
  }
  if (replay.ranked && protocol::count_events(replay.log, EventKind::voided) > 0) {
    return "a game with a voided key is marked as ranked";
  }
  if (replay.ranked && protocol::count_events(replay.log, EventKind::fork) > 0) {
    return "a game taken over from a replay is marked as ranked";
  }
  return "";
}

std::string objection_to_proofs(const protocol::ReplayFile& file) {
  const protocol::Replay& replay = file.replay;
  if (replay.lacks_proofs()) {
    throw std::runtime_error(protocol::why_proofs_are_needed);
  }
  return replay.proofs
             ? protocol::objection_to_history(replay.setup, replay.log, *replay.proofs, file.signer)
             : "";
}

Verdict verify(const Sandbox& sandbox, const Engine& engine, const protocol::Replay& replay,
               StoryBuilder* story_builder, const std::stop_token& stop) {
  Verdict verdict{.objection = objection_to_setup(replay)};
  if (!verdict.is_verified()) {
    return verdict;
  }
  if (!engine.has_mode(replay.setup.mode)) {
    return {.objection = "these rules have no mode " + in_quotes(replay.setup.mode)};
  }
  if (replay.ranked && !engine.is_ranked(replay.setup.mode)) {
    return {.objection = "a game in a mode that is never ranked is marked as ranked"};
  }
  std::vector<Question> questions;
  try {
    questions = history_questions(protocol::without_voided_keys(replay.log),
                                  story_builder != nullptr && story_builder->wants_samples()
                                      ? StoryBuilder::events_per_sample(replay.log.size())
                                      : events_per_question);
  } catch (const protocol::FormatError& error) {
    return {.objection = error.what()};
  }

  BlockingEngine verifier(sandbox, *engine.image);
  verifier.ask(start_question(replay.setup, {{"use", "verify"}}));
  for (const Question& question : questions) {
    if (stop.stop_requested()) {
      throw EngineInterrupted("the verifier was stopped");
    }
    protocol::Reply reply = verifier.ask(question);
    if (const auto& found = reply.disagreement) {
      return {.objection = fmt::format("event {} disagrees: {}", found->event, found->reason),
              .event = found->event};
    }
    if (story_builder != nullptr) {
      story_builder->add_reply(reply);
    }
    if (reply.ending) {
      verdict.ending = std::move(reply.ending);
      verdict.left_files = std::move(reply.folder);
    }
  }
  verdict.objection = objection_to_result(
      replay.result, verdict.ending ? verdict.ending->result : protocol::Fields());
  if (verdict.is_verified() && replay.result.has("reported")) {
    verdict.objection = printable(replay.result.text("reported"));
    verdict.is_reported = true;
  }
  return verdict;
}

// A machine that is short of memory can make one verifier fail, which must not cost a game its
// rank.
std::optional<std::uint32_t> find_fatal_key(const Sandbox& sandbox, const Engine& engine,
                                            const protocol::Setup& setup, const protocol::Log& log,
                                            std::uint32_t first_suspect) {
  const auto attempt = [&] {
    return key_that_crashes_verifier(sandbox, engine, setup, log, first_suspect);
  };
  const auto suspect = attempt();
  return suspect && attempt() == suspect ? suspect : std::nullopt;
}

}  // namespace gloam::daemon
