#include "ops/bench/load/scripts.hpp"

#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "ops/bench/load/walk.hpp"
#include "ops/cli/local/local_engines.hpp"

namespace gloam::ops {
namespace {

constexpr const char* map_mark = "Turn ";

/// Records a script by sending its keys to a playing engine, as a server would.
class ScriptRecorder {
 public:
  ScriptRecorder(const daemon::Sandbox& sandbox, const daemon::Engine& engine,
                 const std::string& seed_text)
      : engine_(sandbox, *engine.image, daemon::FileAccess::terminal_descriptions) {
    script_.command = "play sprint --seed " + seed_text;
    const protocol::Setup setup{.player = "bench",
                                .mode = "sprint",
                                .ruleset = engine.ruleset(),
                                .seed = protocol::seed_from_text(seed_text),
                                .seed_text = seed_text};
    engine_.ask(daemon::start_question(setup, {{"use", "play"},
                                               {"term", "xterm-256color"},
                                               {"unicode", "1"},
                                               {"columns", "80"},
                                               {"rows", "24"}}));
    show({.kind = protocol::EventKind::attach});
  }

  /// Returns whether it took a turn.
  bool press(protocol::Key key) {
    const protocol::Reply reply = show(protocol::key_event(key));
    const std::int64_t turns = reply.status.empty() ? turns_ : reply.status.number("turns");
    const bool takes_turn = std::exchange(turns_, turns) != turns;
    unanswered_ += bytes_for(key);
    if (script_.opening.empty()) {
      if (reply.output.find(map_mark) != std::string::npos) {
        script_.opening = std::exchange(unanswered_, {});
      }
    } else if (!reply.output.empty()) {
      script_.strokes.push_back(std::exchange(unanswered_, {}));
    }
    script_.ends_game = reply.ending.has_value();
    return takes_turn;
  }

  bool wants_more(std::size_t length) const {
    return !script_.ends_game && script_.strokes.size() < length;
  }
  const Script& script() const { return script_; }

 private:
  protocol::Reply show(const protocol::Event& event) {
    return engine_.ask(
        {{protocol::RequestKind::events, protocol::encode_events(std::span(&event, 1))}, 1});
  }

  daemon::BlockingEngine engine_;
  Script script_;
  std::string unanswered_;
  std::int64_t turns_ = 0;
};

void record_walk(ScriptRecorder& recorder, unsigned seed, std::size_t length) {
  RandomWalk walk(seed);
  recorder.press(protocol::Key::enter);
  int bumps = 0;
  for (std::size_t count = 0; count < 2 * length && recorder.wants_more(length); ++count) {
    // When not even waiting takes a turn, a question is open.
    const protocol::Key key =
        bumps % 4 == 3 ? protocol::Key::escape : protocol::key_of(walk.next(bumps > 0));
    bumps = recorder.press(key) ? 0 : bumps + 1;
  }
}

class ScriptTypist : public Typist {
 public:
  ScriptTypist(std::string name, const Script& script) : name_(std::move(name)), script_(script) {}

  LoginPlan login_plan() const override {
    // In the middle of a game, a page may hide the map.
    return {name_, script_.command, typed_ == 0 ? map_mark : "\x1b[", "recommended",
            script_.opening};
  }

  std::optional<std::string> next_key() override {
    if (typed_ == script_.strokes.size()) {
      return std::nullopt;
    }
    return script_.strokes[typed_++];
  }

  std::string end_game() override {
    const bool is_over = std::exchange(typed_, 0) == script_.strokes.size() && script_.ends_game;
    const std::string escape = bytes_for(protocol::Key::escape);
    // One Ctrl-C leaves the game, and one its dump.
    return (is_over ? "" : escape + escape + escape + "Qyes\r") + "\3\3";
  }

 private:
  std::string name_;
  const Script& script_;
  std::size_t typed_ = 0;
};

}  // namespace

std::vector<Script> record_scripts(BenchFixture& fixture, const std::string& keys, int count,
                                   std::size_t length) {
  const daemon::Sandbox sandbox;
  const daemon::Engine engine = LocalEngines(fixture.settings(), sandbox).current().engine;
  const auto games =
      keys == "bot" ? fixture.let_bot_play("sprint", count) : std::vector<protocol::Replay>();
  std::vector<Script> scripts;
  scripts.reserve(count);
  for (int index = 0; index < count; ++index) {
    ScriptRecorder recorder(
        sandbox, engine,
        games.empty() ? "walk" + std::to_string(index) : games.at(index).setup.seed_text);
    if (games.empty()) {
      record_walk(recorder, index + 1, length);
    } else {
      for (const protocol::Key key : keys_of(games.at(index).log)) {
        if (recorder.wants_more(length)) {
          recorder.press(key);
        }
      }
    }
    if (recorder.script().strokes.empty()) {
      throw std::runtime_error("the engine never showed a map for '" + recorder.script().command +
                               "'");
    }
    scripts.push_back(recorder.script());
  }
  return scripts;
}

std::unique_ptr<Typist> script_typist(std::string name, const Script& script) {
  return std::make_unique<ScriptTypist>(std::move(name), script);
}

}  // namespace gloam::ops
