#include "daemon/viewing/screens/exports.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "daemon/base/system/durations.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/terminal/guest_events.hpp"
#include "daemon/terminal/painter.hpp"
#include "daemon/viewing/screens/timeline.hpp"
#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::daemon {
namespace {

std::string asciicast_line(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

std::string recorded_frame(Recording format, std::chrono::milliseconds time,
                           std::string_view bytes) {
  const auto seconds = static_cast<std::uint32_t>(time.count() / 1000);
  const auto thousandths = static_cast<std::uint32_t>(time.count() % 1000);
  if (format == Recording::asciicast) {
    return asciicast_line({static_cast<double>(time.count()) / 1000, "o", bytes});
  }
  protocol::Writer frame;
  frame.word(seconds);
  frame.word(1000 * thousandths);
  frame.word(static_cast<std::uint32_t>(bytes.size()));
  frame.raw(bytes);
  return frame.take();
}

/// The keys that have done nothing since the screen last changed. Drawing costs far more than a
/// key, so in a long run of those the screen is looked at only now and then.
class IdleKeys {
 public:
  using Key = std::optional<protocol::Key>;

  bool may_skip(const Key& key) {
    constexpr int least_run = 32;
    constexpr int most_skipped = 1024;
    return key && run_ >= least_run && keys_.contains(key) && ++run_ % most_skipped != 0;
  }

  void note(const Key& key, bool has_changed_screen) {
    if (has_changed_screen) {
      *this = {};
    } else {
      keys_.insert(key);
      ++run_;
    }
  }

 private:
  std::set<Key> keys_;
  int run_ = 0;
};

// A guest game fills its player's terminal, and would be cut at a smaller size.
protocol::Size size_of_recording(const Engine& engine, const protocol::Log& log) {
  protocol::Size size = protocol::standard_size;
  for (const protocol::Event& event : log) {
    if (engine.is_guest() && event.kind == protocol::EventKind::resize) {
      size = {std::max(size.columns, event.size().columns), std::max(size.rows, event.size().rows)};
    }
  }
  return size;
}

/// Empty for an event that is only bookkeeping.
std::string event_in_words(const protocol::Event& event) {
  using enum protocol::EventKind;
  switch (event.kind) {
    case key:
      return protocol::name(event.key());
    case input:
      return name_of_input(event.value);
    case file:
      return event.value == 0 ? fmt::format("(given {})", printable(event.data)) : "";
    case hang_up:
      return "(hung up on)";
    case time_out:
      return "(timed out)";
    case options:
      return "(options changed)";
    case forced_end:
      return fmt::format("(ended: {})", printable(event.data));
    case attach:
      return "(attached)";
    case detach:
      return "(detached)";
    case voided:
      return event.voids_all_since() ? fmt::format("(all from event {} on is void)", event.value)
                                     : fmt::format("(the key at event {} is void)", event.value);
    case fork:
      return event.value == 0 ? "(taken over)"
                              : fmt::format("(taken over from game {})", event.value);
    default:
      return "";
  }
}

}  // namespace

void export_recording(const Sandbox& sandbox, const Engine& engine, const protocol::Setup& setup,
                      const protocol::Log& log, Recording format, const ExportSink& sink) {
  BlockingEngine viewer(sandbox, *engine.image);
  const protocol::Size size = size_of_recording(engine, log);
  const auto [columns, rows] = size;
  viewer.ask(start_question(
      setup,
      {{"use", "view"}, {"columns", std::to_string(columns)}, {"rows", std::to_string(rows)}}));
  for (const Question& question : history_questions(protocol::without_voided_keys(log))) {
    viewer.ask(question);
    sink("");
  }
  if (format == Recording::asciicast) {
    sink(asciicast_line({{"version", 2},
                         {"width", columns},
                         {"height", rows},
                         {"title", "Gloam: " + printable(setup.player)},
                         {"env", {{"TERM", "xterm-256color"}}}}));
  }

  // A ttyrec does not say what its encoding is, so it gets only ASCII.
  const Palette palette{.has_unicode = format == Recording::asciicast};
  protocol::Screen screen;
  protocol::Screen painted({0, 0});
  std::chrono::milliseconds time{};
  const auto record = [&](std::uint32_t position) {
    const protocol::Fields goal{{"events", std::to_string(position)}};
    protocol::Reply reply;
    do {
      reply = viewer.ask(seek_question(engine, goal));
      protocol::apply_difference(screen, reply.cells);
      sink("");
    } while (is_still_seeking(engine, reply));
    if (screen.size() != size) {
      throw EngineError("the engine drew a screen of the wrong size");
    }
    const bool has_changed = screen != painted;
    sink(has_changed ? recorded_frame(format, time, paint(painted, screen, palette)) : "");
    painted = screen;
    return has_changed;
  };
  record(0);
  const Timeline timeline(log);
  IdleKeys idle;
  for (const Timeline::Step& step : timeline.steps()) {
    time += step.pause;
    if (!idle.may_skip(step.key) || &step == &timeline.steps().back()) {
      idle.note(step.key, record(step.position));
    }
  }
  // The last screen stays, and the terminal gets back its cursor and its plain text.
  sink(recorded_frame(
      format, time + std::chrono::seconds(1),
      fmt::format("\x1b[0m\x1b[{};{}H\x1b[?25h", rows, screen.row_text(rows - 1).size() + 2)));
}

void export_keys(const protocol::Log& log, const ExportSink& sink) {
  sink("  event         time  key\n");
  std::uint64_t time_cs = 0;
  for (std::size_t index = 0; index < log.size(); ++index) {
    time_cs += log[index].delay_cs;
    if (const std::string words = event_in_words(log[index]); !words.empty()) {
      sink(fmt::format("{:7} {:>9}.{:02}  {}\n", index,
                       hours_clock(std::chrono::seconds(time_cs / 100)), time_cs % 100, words));
    }
  }
}

std::string export_dump(const Sandbox& sandbox, const Engine& engine, const protocol::Setup& setup,
                        const protocol::Log& log) {
  BlockingEngine follower(sandbox, *engine.image);
  follower.ask(start_question(setup, {{"use", "verify"}}));
  for (const Question& question : history_questions(protocol::without_voided_keys(log))) {
    if (auto ending = follower.ask(question).ending) {
      return std::move(ending->dump);
    }
  }
  throw Refusal("the game has not ended, so it has no dump");
}

}  // namespace gloam::daemon
