#include "daemon/rulesets/conformance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <random>

#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::daemon {
namespace {

using protocol::EventKind;
using protocol::RequestKind;

constexpr int games_per_mode = 5;
constexpr int most_keys_per_game = 200;

void expect(bool holds, const std::string& otherwise) {
  if (!holds) {
    throw std::runtime_error(otherwise);
  }
}

void expect_fields(const protocol::Fields& fields, std::string_view names, const char* whose) {
  for (const std::string& name : protocol::split_words(names)) {
    expect(fields.has(name), fmt::format("{} lacks the field {}", whose, name));
  }
}

void check_hello(const Engine& engine) {
  expect_fields(engine.hello, "protocol version uses events", "the hello");
  expect(objection_to_names(engine).empty(), objection_to_names(engine));
  for (const auto& [list, needed] :
       {std::pair("uses", "play view verify"), {"events", "key attach forced_end"}}) {
    for (const std::string& word : protocol::split_words(needed)) {
      expect(protocol::lists(engine.hello.text(list), word),
             fmt::format("the hello's {} lack {}", list, word));
    }
  }
}

Question start_of_play(const protocol::Setup& setup) {
  return start_question(
      setup,
      {{"use", "play"}, {"term", "xterm"}, {"unicode", "0"}, {"columns", "80"}, {"rows", "24"}});
}

/// Plays until the game ends, or else ends it by force.
protocol::Replay play_at_random(const Sandbox& sandbox, const Engine& engine,
                                const std::string& mode, int number) {
  const protocol::Setup setup{.id = number,
                              .player = "checker",
                              .mode = mode,
                              .ruleset = engine.ruleset(),
                              .seed = protocol::seed_from_text(std::to_string(number))};
  protocol::Replay replay{.setup = setup, .commitments = protocol::commit_to(setup)};
  BlockingEngine player(sandbox, *engine.image, FileAccess::terminal_descriptions);
  std::string output = player.ask(start_of_play(setup)).output;
  const std::function<void(const protocol::Event&)> send = [&](const protocol::Event& event) {
    replay.log.push_back(event);
    const protocol::Reply reply =
        player.ask({{RequestKind::events, protocol::encode_events({&event, 1})}, 1});
    expect_fields(reply.status, "turns keys events depth score ended", "a status");
    expect(reply.status.number("events") == std::ssize(replay.log),
           "a status does not count every event in its field events");
    output += reply.output;
    if (reply.ending) {
      expect(replay.result.empty(), "the ending was sent twice");
      replay.result = reply.ending->result;
      expect_fields(replay.result, "outcome score turns keys depth cause", "the result");
    } else if (reply.checkpoint && event.kind != EventKind::checkpoint) {
      send(protocol::checkpoint_event(*reply.checkpoint, replay.log.size()));
    }
    if (reply.leave && event.kind == EventKind::key) {
      send({.kind = EventKind::attach});
    }
  };
  send({.kind = EventKind::attach});
  send({.kind = static_cast<EventKind>(127), .data = "an event of a later release"});
  std::minstd_rand random(number);
  for (int key = 0;
       key < most_keys_per_game * (number - 1) / (games_per_mode - 1) && replay.result.empty();
       ++key) {
    send(protocol::key_event(random() % 8 == 0 ? protocol::Key::enter
                                               : protocol::key_of(' ' + random() % 95)));
  }
  expect(!output.empty(), "it draws nothing for its player");
  if (replay.result.empty()) {
    send({.kind = EventKind::forced_end, .data = "the check is over"});
    expect(!replay.result.empty(), "a forced_end event did not end the game");
  }
  return replay;
}

void check_verifies(const Sandbox& sandbox, const Engine& engine, const protocol::Replay& replay) {
  const Verdict verdict = verify(sandbox, engine, replay);
  expect(verdict.is_verified(), verdict.objection);
}

void check_resumes(const Sandbox& sandbox, const Engine& engine, const protocol::Replay& replay) {
  BlockingEngine player(sandbox, *engine.image, FileAccess::terminal_descriptions);
  player.ask(start_of_play(replay.setup));
  protocol::Fields result;
  for (const Question& question : history_questions(replay.log, 7)) {
    if (const auto ending = player.ask(question).ending) {
      result = ending->result;
    }
  }
  expect(result == replay.result, "the same events, sent as history, gave another result");
}

void check_views(const Sandbox& sandbox, const Engine& engine, const protocol::Replay& replay) {
  BlockingEngine viewer(sandbox, *engine.image);
  protocol::Screen screen;
  const auto show = [&](const Question& question) {
    protocol::Reply reply = viewer.ask(question);
    if (!reply.cells.empty()) {
      protocol::apply_difference(screen, reply.cells);
    }
    return reply;
  };
  show(start_question(replay.setup,
                      {{"use", "view"}, {"seekable", "1"}, {"columns", "80"}, {"rows", "24"}}));
  for (const Question& question : history_questions(replay.log)) {
    show(question);
  }
  expect(!show({{RequestKind::display}}).cells.empty(), "a display request got no cells");
  const protocol::Screen last = screen;
  for (const std::int64_t events : {std::int64_t{1}, std::ssize(replay.log)}) {
    const protocol::Reply reply = show(seek_question(engine, {{"events", std::to_string(events)}}));
    expect(reply.status.number("events") == events,
           fmt::format("the status after a seek to event {} is of another", events));
  }
  expect(screen == last, "a seek to the end shows another screen than the end did");
}

}  // namespace

std::string objection_to_names(const Engine& engine) {
  std::vector<std::string> names = engine.modes();
  if (engine.hello.has("game")) {
    names.push_back(engine.hello.text("game"));
  }
  for (const std::string& name : names) {
    if (name.empty() || name.size() > 32 || name.front() < 'a' ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
      return "a game's or a mode's name is up to 32 small letters, digits and hyphens, with a "
             "letter first, not " +
             in_quotes(name);
    }
  }
  return "";
}

std::vector<ConformanceFinding> check_conformance(const Sandbox& sandbox, const Engine& engine) {
  std::vector<ConformanceFinding> findings;
  const auto check = [&](std::string what, const std::function<void()>& work) {
    findings.push_back({std::move(what)});
    try {
      work();
    } catch (const std::runtime_error& error) {
      findings.back().fault = printable(error.what());
    }
  };
  check("The hello has what a server needs", [&] { check_hello(engine); });
  for (const std::string& mode :
       findings.back().fault.empty() ? engine.modes() : std::vector<std::string>()) {
    std::vector<protocol::Replay> games;
    check(mode + " plays to an ending", [&] {
      for (int number = 1; number <= games_per_mode; ++number) {
        games.push_back(play_at_random(sandbox, engine, mode, number));
      }
    });
    if (!findings.back().fault.empty()) {
      continue;
    }
    const auto check_each = [&](const char* what, auto one_check) {
      check(mode + what, [&] {
        std::ranges::for_each(games, std::bind_front(one_check, std::cref(sandbox), engine));
      });
    };
    check_each(" verifies", check_verifies);
    check_each(" resumes from its log", check_resumes);
    check_each(" can be watched and replayed", check_views);
  }
  return findings;
}

}  // namespace gloam::daemon
