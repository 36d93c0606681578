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

/// An engine that has been given a whole game, and draws any moment of it.
class ExportViewer {
 public:
  ExportViewer(const Sandbox& sandbox, const Engine& engine, const protocol::Setup& setup,
               const protocol::Log& log, const ExportSink& sink)
      : engine_(engine),
        sink_(sink),
        viewer_(sandbox, *engine.image),
        size_(size_of_recording(engine, log)) {
    viewer_.ask(start_question(setup, {{"use", "view"},
                                       {"columns", std::to_string(size_.columns)},
                                       {"rows", std::to_string(size_.rows)}}));
    for (const Question& question : history_questions(protocol::without_voided_keys(log))) {
      viewer_.ask(question);
      sink_("");
    }
  }

  protocol::Size size() const { return size_; }

  const protocol::Screen& screen_after(std::uint32_t events) {
    const protocol::Fields goal{{"events", std::to_string(events)}};
    protocol::Reply reply;
    do {
      reply = viewer_.ask(seek_question(engine_, goal));
      protocol::apply_difference(screen_, reply.cells);
      sink_("");
    } while (is_still_seeking(engine_, reply));
    if (screen_.size() != size_) {
      throw EngineError("the engine drew a screen of the wrong size");
    }
    return screen_;
  }

 private:
  const Engine& engine_;
  const ExportSink& sink_;
  BlockingEngine viewer_;
  protocol::Size size_;
  protocol::Screen screen_;
};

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
    case lantern:
      return "(a lantern of the dead is set out)";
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
  ExportViewer viewer(sandbox, engine, setup, log, sink);
  const auto [columns, rows] = viewer.size();
  if (format == Recording::asciicast) {
    sink(asciicast_line({{"version", 2},
                         {"width", columns},
                         {"height", rows},
                         {"title", "Gloam: " + printable(setup.player)},
                         {"env", {{"TERM", "xterm-256color"}}}}));
  }

  // A ttyrec does not say what its encoding is, so it gets only ASCII.
  const Palette palette{.has_unicode = format == Recording::asciicast};
  protocol::Screen painted({0, 0});
  std::chrono::milliseconds time{};
  const auto record = [&](std::uint32_t position) {
    const protocol::Screen& screen = viewer.screen_after(position);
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
      fmt::format("\x1b[0m\x1b[{};{}H\x1b[?25h", rows, painted.row_text(rows - 1).size() + 2)));
}

protocol::Screen export_last_screen(const Sandbox& sandbox, const Engine& engine,
                                    const protocol::Setup& setup, const protocol::Log& log,
                                    const ExportSink& sink) {
  const Timeline timeline(log);
  return ExportViewer(sandbox, engine, setup, log, sink)
      .screen_after(timeline.steps().empty() ? 0 : timeline.steps().back().position);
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
