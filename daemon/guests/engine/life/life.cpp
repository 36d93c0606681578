#include "daemon/guests/engine/life/life.hpp"

#include <algorithm>

#include "daemon/base/system/packing.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/engine/life/outcome.hpp"
#include "daemon/terminal/guest_events.hpp"

namespace gloam::guest_engine {

using protocol::EventKind;

namespace {

std::string text_of(const protocol::Screen& screen) {
  std::string text = rows_of(screen);
  text.erase(text.find_last_not_of('\n') + 1);
  return text.empty() ? "" : text + "\n\n";
}

}  // namespace

void Life::apply(const protocol::Event& event) {
  lasting_.time += std::chrono::milliseconds(std::int64_t{10} * event.delay_cs);
  try {
    if (event.kind == EventKind::checkpoint) {
      check(event);
    } else if (!ending_ && !disagreement_) {
      play(event);
    }
  } catch (const protocol::FormatError& error) {
    disagreement_ =
        disagreement_.value_or(protocol::Disagreement{lasting_.event_count, error.what()});
  }
  ++lasting_.event_count;
}

void Life::play(const protocol::Event& event) {
  constexpr std::uint64_t latest_time = 32'503'680'000;  // This is the year 3000.
  constexpr std::int64_t keys_per_checkpoint = 16;
  const bool is_key = event.kind == EventKind::key || event.kind == EventKind::input;
  if (event.kind == EventKind::attach) {
    lasting_.time = std::max<std::chrono::milliseconds>(
        lasting_.time, std::chrono::seconds(std::min(event.value, latest_time)));
    if (!sitting_) {
      begin_sitting();
    }
  } else if (event.kind == EventKind::forced_end) {
    last_screen_ = last_prompt_ = screen();
    sitting_.reset();
    end_without_result(daemon::printable(event.data));
  } else if (event.kind == EventKind::resize) {
    const protocol::Size wanted = event.size();
    lasting_.size = {std::max(wanted.columns, protocol::standard_size.columns),
                     std::max(wanted.rows, protocol::standard_size.rows)};
    if (sitting_) {
      sitting_->resize(lasting_.size);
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
  lasting_.key_count += is_key ? 1 : 0;
  lasting_.chain = protocol::digest_parts({"gloam guest input", protocol::view(lasting_.chain),
                                           protocol::encode_events({&event, 1}),
                                           std::to_string(lasting_.time.count())});
  if (sitting_) {
    run_sitting();
  }
  if (is_key && lasting_.key_count % keys_per_checkpoint == 0) {
    untaken_ = *lasting_.recent.insert(
        lasting_.recent.begin(),
        protocol::Checkpoint{lasting_.event_count,
                             std::string(protocol::view(lasting_.chain).substr(0, 8))});
    lasting_.recent.resize(std::min<std::size_t>(lasting_.recent.size(), 8));
  }
}

void Life::change_file(const protocol::Event& event) {
  const auto step = static_cast<protocol::FileStep>(std::min<std::uint64_t>(event.value, 0xff));
  if (step > protocol::FileStep::remove ||
      (step == protocol::FileStep::append && lasting_.open_path.empty())) {
    throw protocol::FormatError("no file can be changed in that way at that point");
  }
  if (step == protocol::FileStep::append) {
    lasting_.given[lasting_.open_path].value() += event.data;
    return;
  }
  const std::string folder = paths_.whole(".");
  const bool is_plain =
      !event.data.empty() && event.data.size() <= 255 && event.data.find('\0') == std::string::npos;
  lasting_.open_path = is_plain ? FileTree::resolved(folder, event.data) : "";
  const bool is_ordinary = is_plain && paths_.is_ordinary_input(lasting_.open_path);
  if (!is_ordinary && !lasting_.open_path.starts_with(folder + '/')) {
    throw protocol::FormatError("it names a file outside the player's folder");
  }
  if (!is_ordinary) {
    lasting_.doubt = "it was given a file that could be a save";
  }
  lasting_.given[lasting_.open_path] = "";
  if (step == protocol::FileStep::remove) {
    lasting_.given[std::exchange(lasting_.open_path, {})].reset();
  }
}

void Life::begin_sitting() {
  for (auto& [path, contents] : std::exchange(lasting_.given, {})) {
    if (!contents) {
      lasting_.files.erase(path);
      continue;
    }
    lasting_.last_given[path] = *contents;
    lasting_.files[path] = std::move(*contents);
  }
  lasting_.open_path.clear();
  const protocol::Bytes32 key = protocol::digest_parts(
      {"gloam guest sitting", protocol::view(setup_.seed.world), protocol::view(setup_.seed.action),
       std::to_string(lasting_.event_count)});
  sitting_.emplace(
      processor_, program_,
      Sitting::Terms{setup_.player, lasting_.files, key, lasting_.time, lasting_.size});
  if (!std::exchange(lasting_.has_begun, true)) {
    lasting_.start_time = lasting_.time;
  }
}

void Life::run_sitting() {
  lasting_.chain = protocol::digest_parts({"gloam guest output", protocol::view(lasting_.chain),
                                           sitting_->run(lasting_.time, observer_)});
  lasting_.has_drawn_entropy = lasting_.has_drawn_entropy || sitting_->has_drawn_entropy();
  const std::string rows = rows_of(screen());
  look_for_cheating(rows);
  note_progress(rows);
  if (sitting_->has_exited()) {
    end_sitting();
  } else {
    last_prompt_ = screen();
  }
}

void Life::look_for_cheating(std::string_view rows) {
  if (sitting_->has_given_keys_away()) {
    lasting_.doubt = "its player escaped to another program";
  }
  for (const std::string& sign : program_.manifest.entry.cheat_signs) {
    if (rows.find(sign) != std::string_view::npos) {
      lasting_.doubt = "it was played in a mode for cheating";
    }
  }
}

void Life::note_progress(std::string_view rows) {
  constexpr std::size_t most_whereis_bytes = 500;
  const daemon::GuestEntry& entry = program_.manifest.entry;
  const Progress::Moment moment{program_.manifest, setup_.player, lasting_.event_count,
                                std::chrono::floor<std::chrono::seconds>(lasting_.time)};
  lasting_.progress.read_screen(rows, moment);
  if (!entry.livelog.empty()) {
    lasting_.progress.read_livelog(sitting_->contents_of(paths_.whole(entry.livelog)), moment);
  }
  if (!entry.whereis.empty()) {
    lasting_.progress.figures["whereis"] = daemon::printable(daemon::trimmed(
        sitting_->contents_of(paths_.whole(entry.whereis)).substr(0, most_whereis_bytes)));
  }
}

std::vector<protocol::Fields> Life::take_milestones() {
  std::vector<protocol::Fields> taken;
  while (taken_milestones_ < lasting_.progress.milestones.size()) {
    taken.push_back(lasting_.progress.milestone_fields(taken_milestones_++));
  }
  return taken;
}

void Life::note_saves() {
  for (const std::string& path : sitting_->made_paths()) {
    if (paths_.is_save(path) && !std::exchange(lasting_.save_path, path).empty() &&
        !lasting_.files.contains(path)) {
      lasting_.doubt = "it had more than one character";
    }
  }
}

void Life::end_without_result(const std::string& cause) {
  ending_ = {
      {{"outcome", "ended"}, {"cause", cause}, {"score", "0"}, {"turns", "0"}, {"depth", "0"}}};
  complete_ending();
}

void Life::end_sitting() {
  last_screen_ = screen();
  note_saves();
  const Files before = std::exchange(lasting_.files, sitting_->files());
  sitting_.reset();
  ending_ = ending_between(paths_, before, lasting_.files,
                           {std::chrono::floor<std::chrono::seconds>(lasting_.start_time),
                            std::chrono::floor<std::chrono::seconds>(lasting_.time)});
  if (ending_) {
    complete_ending();
  } else if (!lasting_.save_path.empty() && !lasting_.files.contains(lasting_.save_path)) {
    lasting_.doubt = "the game gave its character no result";
    end_without_result("ended with no result");
  }
}

// The result and the last screens stand in for a dump that the game does not write.
void Life::complete_ending() {
  protocol::Fields& result = ending_->result;
  if (ending_->dump.empty()) {
    ending_->dump = summary_of(result) + text_of(last_prompt_) +
                    (last_screen_ == last_prompt_ ? "" : text_of(last_screen_));
  }
  result.set("guest", 1);
  result.set("keys", lasting_.key_count);
  result.set("hash", protocol::to_hex(lasting_.chain));
  result.set("dump_hash", protocol::to_hex(protocol::digest(ending_->dump)));
  result.set("dice", status().text("dice"));
  if (!lasting_.doubt.empty()) {
    result.set("reported", lasting_.doubt);
  }
}

void Life::check(const protocol::Event& checkpoint) const {
  const protocol::Checkpoint claimed{
      static_cast<std::uint32_t>(lasting_.event_count - checkpoint.value), checkpoint.data};
  if (checkpoint.value > lasting_.event_count ||
      std::ranges::find(lasting_.recent, claimed) == lasting_.recent.end()) {
    throw protocol::FormatError(
        "the checkpoint does not match what the game has shown, so the fault lies before it or in "
        "the seed");
  }
}

std::string Life::state() const {
  return has_left() && !disagreement_ ? daemon::packed(lasting_) : "";
}

void Life::resume(std::string_view state) { lasting_ = daemon::unpacked<Lasting>(state); }

void Life::prepare() {
  Sitting sitting(processor_, program_,
                  {.player = setup_.player,
                   .time = std::chrono::seconds(FileTree::pinned_time + 1),
                   .prepares = true});
  sitting.run({}, observer_);
  if (!sitting.has_exited()) {
    throw GuestFault("prepare waits for a key");
  }
  lasting_.files = sitting.files();
  last_screen_ = sitting.terminal().screen();
}

protocol::Fields Life::status() {
  const std::string& title = program_.manifest.entry.title;
  protocol::Fields status{{"guest", "1"},
                          {"title", title},
                          {"background", title},
                          {"place", title},
                          {"dice", lasting_.has_drawn_entropy ? "secret" : "guessable"}};
  lasting_.progress.add_to_status(status);
  status.set("keys", lasting_.key_count);
  status.set("events", lasting_.event_count);
  status.set("ended", ending_ ? 1 : 0);
  if (sitting_ && sitting_->terminal().mouse_tracking() != daemon::MouseTracking::none) {
    status.set("mouse", static_cast<int>(sitting_->terminal().mouse_tracking()));
  }
  return status;
}

}  // namespace gloam::guest_engine
