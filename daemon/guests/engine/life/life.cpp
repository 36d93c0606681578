#include "daemon/guests/engine/life/life.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "daemon/base/system/packing.hpp"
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
  constexpr std::int64_t keys_per_checkpoint = 64;
  const bool is_key = event.kind == EventKind::key || event.kind == EventKind::input;
  if (event.kind == EventKind::attach) {
    lasting_.time = std::max<std::chrono::milliseconds>(
        lasting_.time, std::chrono::seconds(std::min(event.value, latest_time)));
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
  const std::string folder = path_for(program_.manifest.entry, setup_.player, ".");
  const bool is_plain =
      !event.data.empty() && event.data.size() <= 255 && event.data.find('\0') == std::string::npos;
  lasting_.open_path = is_plain ? FileTree::resolved(folder, event.data) : "";
  const bool is_ordinary = is_plain && is_ordinary_input(lasting_.open_path);
  if (!is_ordinary && !lasting_.open_path.starts_with(folder + '/')) {
    throw protocol::FormatError("it names a file outside the player's folder");
  }
  lasting_.was_given_a_save = lasting_.was_given_a_save || !is_ordinary;
  lasting_.given[lasting_.open_path] = "";
  if (step == protocol::FileStep::remove) {
    lasting_.given[std::exchange(lasting_.open_path, {})].reset();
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
  for (auto& [path, contents] : std::exchange(lasting_.given, {})) {
    if (!contents) {
      lasting_.files.erase(path);
      continue;
    }
    if (is_bones(program_.manifest.entry, setup_.player, path)) {
      lasting_.bones_given[path] = *contents;
    }
    lasting_.files[path] = std::move(*contents);
  }
  lasting_.open_path.clear();
  const protocol::Bytes32 key = protocol::digest_parts(
      {"gloam guest sitting", protocol::view(setup_.seed.world), protocol::view(setup_.seed.action),
       std::to_string(lasting_.event_count)});
  sitting_.emplace(
      processor_, program_,
      Sitting::Terms{setup_.player, lasting_.files, key, lasting_.time, lasting_.size});
  lasting_.has_begun = true;
}

void Life::run_sitting() {
  lasting_.chain = protocol::digest_parts({"gloam guest output", protocol::view(lasting_.chain),
                                           sitting_->run(lasting_.time, observer_)});
  lasting_.has_drawn_entropy = lasting_.has_drawn_entropy || sitting_->has_drawn_entropy();
  if (sitting_->has_exited()) {
    end_sitting();
  }
}

void Life::end_sitting() {
  last_screen_ = screen();
  const Files before = std::exchange(lasting_.files, sitting_->files());
  sitting_.reset();
  ending_ = ending_between(program_.manifest.entry, setup_.player, before, lasting_.files);
  if (ending_) {
    complete_ending();
  }
}

// The last screen stands in for a dump that the game does not write.
void Life::complete_ending() {
  protocol::Fields& result = ending_->result;
  for (int row = 0, rows = ending_->dump.empty() ? last_screen_.size().rows : 0; row < rows;
       ++row) {
    ending_->dump += last_screen_.row_text(row) + '\n';
  }
  result.set("guest", 1);
  result.set("keys", lasting_.key_count);
  result.set("hash", protocol::to_hex(lasting_.chain));
  result.set("dump_hash", protocol::to_hex(protocol::digest(ending_->dump)));
  result.set("dice", status().text("dice"));
  if (lasting_.was_given_a_save) {
    result.set("unranked", "it was given a file that could be a save");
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

Files Life::bones_left() const {
  const auto name_of = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
  Files left;
  for (const auto& [path, contents] : lasting_.bones_given) {
    if (!lasting_.files.contains(path)) {
      left[name_of(path)] = "";
    }
  }
  for (const auto& [path, contents] : lasting_.files) {
    const auto given = lasting_.bones_given.find(path);
    if (is_bones(program_.manifest.entry, setup_.player, path) &&
        contents.size() <= daemon::most_bones_bytes && left.size() < 16 &&
        (given == lasting_.bones_given.end() || given->second != contents)) {
      left[name_of(path)] = contents;
    }
  }
  return left;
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

protocol::Fields Life::status() const {
  protocol::Fields status{{"place", program_.manifest.entry.title},
                          {"dice", lasting_.has_drawn_entropy ? "secret" : "guessable"}};
  status.set("keys", lasting_.key_count);
  status.set("events", lasting_.event_count);
  status.set("ended", ending_ ? 1 : 0);
  return status;
}

}  // namespace gloam::guest_engine
