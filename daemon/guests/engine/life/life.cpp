#include "daemon/guests/engine/life/life.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/guests/engine/life/outcome.hpp"
#include "daemon/terminal/guest_events.hpp"

namespace gloam::guest_engine {

using protocol::EventKind;

namespace {

bool is_bones(const daemon::GuestEntry& entry, const std::string& player, const std::string& path) {
  return std::ranges::any_of(entry.bones, [&](const std::string& pattern) {
    return fnmatch(path_for(entry, player, pattern).c_str(), path.c_str(), FNM_PATHNAME) == 0;
  });
}

}  // namespace

void Life::apply(const protocol::Event& event) {
  time_ += std::chrono::milliseconds(std::int64_t{10} * event.delay_cs);
  try {
    if (event.kind == EventKind::checkpoint) {
      check(event);
    } else if (!ending_ && !disagreement_) {
      play(event);
    }
  } catch (const protocol::FormatError& error) {
    disagreement_ = disagreement_.value_or(protocol::Disagreement{event_count_, error.what()});
  }
  ++event_count_;
}

void Life::play(const protocol::Event& event) {
  constexpr std::uint64_t latest_time = 32'503'680'000;  // This is the year 3000.
  constexpr std::int64_t keys_per_checkpoint = 64;
  const bool is_key = event.kind == EventKind::key || event.kind == EventKind::input;
  if (event.kind == EventKind::attach) {
    time_ = std::max<VirtualClock::Time>(time_,
                                         std::chrono::seconds(std::min(event.value, latest_time)));
    if (!sitting_) {
      begin_sitting();
    }
  } else if (event.kind == EventKind::forced_end) {
    last_screen_ = screen();
    sitting_.reset();
    ending_ = {{{"outcome", "gave up"},
                {"cause", daemon::printable(event.data)},
                {"score", "0"},
                {"turns", "0"},
                {"depth", "0"}}};
    complete_ending();
  } else if (event.kind == EventKind::resize) {
    const protocol::Size wanted =
        protocol::drawable_size(static_cast<std::int64_t>(event.value >> 16),
                                static_cast<std::int64_t>(event.value & 0xffff));
    size_ = {std::max(wanted.columns, protocol::standard_size.columns),
             std::max(wanted.rows, protocol::standard_size.rows)};
    if (sitting_) {
      sitting_->resize(size_);
    }
  } else if (event.kind == EventKind::file) {
    change_file(event);
  } else if (!is_key && event.kind != EventKind::hang_up) {
    if (!protocol::is_safe_to_skip(event.kind)) {
      throw protocol::FormatError("its kind, " + std::to_string(static_cast<int>(event.kind)) +
                                  ", is unknown to these rules");
    }
    return;
  } else if (sitting_) {
    is_key ? sitting_->type(daemon::input_in(event)) : sitting_->hang_up();
  }
  key_count_ += is_key ? 1 : 0;
  chain_ =
      protocol::digest_parts({"gloam guest input", protocol::view(chain_),
                              protocol::encode_events({&event, 1}), std::to_string(time_.count())});
  if (sitting_) {
    run_sitting();
  }
  if (is_key && key_count_ % keys_per_checkpoint == 0) {
    untaken_ = recent_.emplace_front(
        protocol::Checkpoint{event_count_, std::string(protocol::view(chain_).substr(0, 8))});
    recent_.resize(std::min<std::size_t>(recent_.size(), 8));
  }
}

void Life::change_file(const protocol::Event& event) {
  const auto step = static_cast<protocol::FileStep>(std::min<std::uint64_t>(event.value, 0xff));
  if (step > protocol::FileStep::remove ||
      (step == protocol::FileStep::append && open_path_.empty())) {
    throw protocol::FormatError("no file can be changed in that way at that point");
  }
  if (step == protocol::FileStep::append) {
    given_[open_path_].value() += event.data;
    return;
  }
  const std::string folder = path_for(program_.manifest.entry, setup_.player, ".");
  const bool is_plain =
      !event.data.empty() && event.data.size() <= 255 && event.data.find('\0') == std::string::npos;
  open_path_ = is_plain ? FileTree::resolved(folder, event.data) : "";
  const bool is_ordinary = is_plain && is_ordinary_input(open_path_);
  if (!is_ordinary && !open_path_.starts_with(folder + '/')) {
    throw protocol::FormatError("it names a file outside the player's folder");
  }
  was_given_a_save_ = was_given_a_save_ || !is_ordinary;
  given_[open_path_] = "";
  if (step == protocol::FileStep::remove) {
    given_[std::exchange(open_path_, {})].reset();
  }
}

// Options, bones and shared files are inputs of every game. Anything else could be a save.
bool Life::is_ordinary_input(const std::string& path) const {
  const daemon::GuestEntry& entry = program_.manifest.entry;
  const auto whole = [&](const std::string& given) {
    return path_for(entry, setup_.player, given);
  };
  return (!entry.options.empty() && path == whole(entry.options)) ||
         is_bones(entry, setup_.player, path) ||
         std::ranges::any_of(entry.shared, [&](const std::string& shared) {
           return shared.ends_with('/') ? path.starts_with(whole(shared) + '/')
                                        : path == whole(shared);
         });
}

void Life::begin_sitting() {
  for (auto& [path, contents] : std::exchange(given_, {})) {
    if (!contents) {
      files_.erase(path);
      continue;
    }
    if (is_bones(program_.manifest.entry, setup_.player, path)) {
      bones_given_[path] = *contents;
    }
    files_[path] = std::move(*contents);
  }
  open_path_.clear();
  const protocol::Bytes32 key =
      protocol::digest_parts({"gloam guest sitting", protocol::view(setup_.seed.world),
                              protocol::view(setup_.seed.action), std::to_string(event_count_)});
  sitting_.emplace(processor_, program_, Sitting::Terms{setup_.player, files_, key, time_, size_});
  has_begun_ = true;
}

void Life::run_sitting() {
  chain_ = protocol::digest_parts(
      {"gloam guest output", protocol::view(chain_), sitting_->run(time_, observer_)});
  has_drawn_entropy_ = has_drawn_entropy_ || sitting_->has_drawn_entropy();
  if (sitting_->has_exited()) {
    end_sitting();
  }
}

void Life::end_sitting() {
  last_screen_ = screen();
  const Files before = std::exchange(files_, sitting_->files());
  sitting_.reset();
  ending_ = ending_between(program_.manifest.entry, setup_.player, before, files_);
  if (ending_) {
    complete_ending();
  }
}

void Life::complete_ending() {
  protocol::Fields& result = ending_->result;
  result.set("guest", 1);
  result.set("keys", key_count_);
  result.set("hash", protocol::to_hex(chain_));
  result.set("dump_hash", protocol::to_hex(protocol::digest(ending_->dump)));
  result.set("dice", status().text("dice"));
  if (was_given_a_save_) {
    result.set("unranked", "it was given a file that could be a save");
  }
}

void Life::check(const protocol::Event& checkpoint) const {
  const protocol::Checkpoint claimed{static_cast<std::uint32_t>(event_count_ - checkpoint.value),
                                     checkpoint.data};
  if (checkpoint.value > event_count_ || std::ranges::find(recent_, claimed) == recent_.end()) {
    throw protocol::FormatError(
        "the checkpoint does not match what the game has shown, so the fault lies before it or in "
        "the seed");
  }
}

Files Life::bones_left() const {
  const auto name_of = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
  Files left;
  for (const auto& [path, contents] : bones_given_) {
    if (!files_.contains(path)) {
      left[name_of(path)] = "";
    }
  }
  for (const auto& [path, contents] : files_) {
    const auto given = bones_given_.find(path);
    if (is_bones(program_.manifest.entry, setup_.player, path) &&
        contents.size() <= daemon::most_bones_bytes && left.size() < 16 &&
        (given == bones_given_.end() || given->second != contents)) {
      left[name_of(path)] = contents;
    }
  }
  return left;
}

void Life::prepare() {
  Sitting sitting(processor_, program_,
                  {.player = setup_.player,
                   .time = std::chrono::seconds(FileTree::pinned_time + 1),
                   .prepares = true});
  sitting.run({}, observer_);
  if (!sitting.has_exited()) {
    throw GuestFault("prepare waits for a key");
  }
  files_ = sitting.files();
  last_screen_ = sitting.terminal().screen();
}

protocol::Fields Life::status() const {
  protocol::Fields status{{"place", program_.manifest.entry.title},
                          {"dice", has_drawn_entropy_ ? "secret" : "guessable"}};
  status.set("keys", key_count_);
  status.set("events", event_count_);
  status.set("ended", ending_ ? 1 : 0);
  return status;
}

}  // namespace gloam::guest_engine
