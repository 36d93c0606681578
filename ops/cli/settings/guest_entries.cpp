#include "ops/cli/settings/guest_entries.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <functional>

#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/entries/entry_check.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::ops {
namespace {

using daemon::GuestEntry;
using TextMap = std::map<std::string, std::string>;

void read_value(const toml::node& node, std::string& text) {
  if (!node.is_string()) {
    throw std::runtime_error("must be one text in quotes");
  }
  text = node.as_string()->get();
  if (text.find('\0') != std::string::npos) {
    throw std::runtime_error("must not hold a NUL");
  }
}

void read_value(const toml::node& node, std::int64_t& number) {
  const auto value = node.is_string()
                         ? protocol::parse_integer(daemon::trimmed(node.as_string()->get()))
                         : node.value_exact<std::int64_t>();
  if (!value) {
    throw std::runtime_error("must be a whole number");
  }
  number = *value;
}

void read_value(const toml::node& node, bool& flag) {
  const std::string word = node.is_boolean()
                               ? (node.as_boolean()->get() ? "true" : "false")
                               : daemon::lower_case(daemon::trimmed(node.value_or("")));
  if (word != "true" && word != "false") {
    throw std::runtime_error("must be true or false");
  }
  flag = word == "true";
}

// One text stands for a list of one.
void read_value(const toml::node& node, std::vector<std::string>& texts) {
  texts.clear();
  const toml::array* const list = node.as_array();
  if (node.is_string()) {
    read_value(node, texts.emplace_back());
    return;
  }
  if (list == nullptr || !(list->empty() || list->is_homogeneous(toml::node_type::string))) {
    throw std::runtime_error(R"(must be a list of texts, such as ["one", "two"])");
  }
  for (const toml::node& element : *list) {
    read_value(element, texts.emplace_back());
  }
}

// The table adds to the values that `like` supplied.
void read_value(const toml::node& node, TextMap& texts) {
  const toml::table* const table = node.as_table();
  if (table == nullptr || !(table->empty() || table->is_homogeneous(toml::node_type::string))) {
    throw std::runtime_error(R"(must be a table of texts, such as { "name" = "value" })");
  }
  for (const auto& [key, value] : *table) {
    read_value(value, texts[std::string(key.str())]);
  }
}

using FieldReaders = std::map<std::string_view, std::function<void(const toml::node&)>>;

auto into(auto& field) {
  return [&field](const toml::node& node) { read_value(node, field); };
}

/// Maps lower-case spellings to a field's few valid values. `check_entry` refuses any others.
auto into_choice(std::string& field, TextMap spellings) {
  return [&field, spellings = std::move(spellings)](const toml::node& node) {
    if (node.is_integer()) {
      field = std::to_string(node.as_integer()->get());
    } else {
      read_value(node, field);
    }
    const auto known = spellings.find(daemon::lower_case(daemon::trimmed(field)));
    field = known == spellings.end() ? field : known->second;
  };
}

TextMap signal_spellings() {
  TextMap spellings;
  for (const auto& [name, number] :
       {std::pair("HUP", "1"), {"INT", "2"}, {"QUIT", "3"}, {"TERM", "15"}}) {
    const std::string lower = daemon::lower_case(name);
    spellings.insert({{lower, name}, {"sig" + lower, name}, {number, name}});
  }
  return spellings;
}

void read_fields(const toml::table& table, const FieldReaders& readers) {
  for (const auto& [key, node] : table) {
    const std::string name = daemon::lower_case(key.str());
    const auto& [nearest, read] = *std::ranges::min_element(readers, {}, [&](const auto& known) {
      return daemon::edit_distance(std::string_view(name).substr(0, 64), known.first);
    });
    if (nearest != name && node.is_table() && name.find_first_of("0123456789") == 0) {
      throw daemon::EntryFault(name, "its name cannot have a dot in it");
    }
    if (nearest != name) {
      throw daemon::EntryFault(name, fmt::format("there is no field {}; the nearest is {}",
                                                 daemon::in_quotes(key.str()), nearest));
    }
    try {
      read(node);
    } catch (const daemon::EntryFault& inner) {
      throw daemon::EntryFault(name + '.' + inner.field, name + ": " + inner.what());
    } catch (const std::runtime_error& error) {
      throw daemon::EntryFault(name, name + ": " + error.what());
    }
  }
}

void read_old_places(const toml::node& node, daemon::ImportPaths& old) {
  if (!node.is_table()) {
    throw std::runtime_error("must be a table");
  }
  read_fields(*node.as_table(),
              {{"saves", into(old.saves)},
               {"save_as", into(old.save_as)},
               {"save_format", into_choice(old.save_format, {{"nethack", "nethack"}})},
               {"options", into(old.options)},
               {"templates", into(old.templates)},
               {"recordings", into(old.recordings)},
               {"results", into(old.results)},
               {"dumps", into(old.dumps)}});
}

void read_readable(const toml::node& node, TextMap& reads) {
  if (node.is_table()) {
    read_value(node, reads);
    return;
  }
  std::vector<std::string> paths;
  read_value(node, paths);
  for (const std::string& path : paths) {
    reads[path] = path;
  }
}

void read_entry(const toml::table& table, GuestEntry& entry) {
  read_fields(table,
              {{"like", [](const toml::node&) {}},
               {"title", into(entry.title)},
               {"command", into(entry.command)},
               {"environment", into(entry.environment)},
               {"charset", into_choice(entry.charset, {{"utf-8", "UTF-8"},
                                                       {"utf8", "UTF-8"},
                                                       {"cp437", "CP437"},
                                                       {"ibm437", "CP437"}})},
               {"folder", into(entry.folder)},
               {"uid", into(entry.uid)},
               {"reads", [&](const toml::node& node) { read_readable(node, entry.reads); }},
               {"files", into(entry.files)},
               {"recorded", into(entry.is_recorded)},
               {"pins", into(entry.pins)},
               {"make", into(entry.make)},
               {"discard", into(entry.discard)},
               {"shared", into(entry.shared)},
               {"bones", into(entry.bones)},
               {"caches", into(entry.caches)},
               {"prepare", into(entry.prepare)},
               {"before", into(entry.before)},
               {"save_keys", into(entry.save_keys)},
               {"save_signal", into_choice(entry.save_signal, signal_spellings())},
               {"options", into(entry.options)},
               {"default_options", into(entry.default_options)},
               {"results", into(entry.results)},
               {"results_format",
                into_choice(entry.results_format, {{"xlogfile", "xlogfile"}, {"crawl", "crawl"}})},
               {"scores", into(entry.scores)},
               {"scores_format",
                into_choice(entry.scores_format,
                            {{"angband", "angband"}, {"moria", "moria"}, {"hack", "hack"}})},
               {"keeps", into(entry.keeps)},
               {"save_name", into(entry.save_name)},
               {"cheat_signs", into(entry.cheat_signs)},
               {"hides", into(entry.hides)},
               {"figures", into(entry.figures)},
               {"milestones", into(entry.milestones)},
               {"livelog", into(entry.livelog)},
               {"whereis", into(entry.whereis)},
               {"conducts", into(entry.conducts)},
               {"achievements", into(entry.achievements)},
               {"values", into(entry.values)},
               {"characters", into(entry.characters)},
               {"dump", into(entry.dump)},
               {"import", [&](const toml::node& node) { read_old_places(node, entry.old); }}});
}

std::map<std::string, GuestEntry> read_shipped_entries() {
  std::map<std::string, GuestEntry> entries;
  const toml::table file = toml::parse(shipped_guest_entries());
  for (const auto& [key, node] : *file["guests"]["games"].as_table()) {
    const std::string name(key.str());
    read_entry(*node.as_table(), entries[name] = {.name = name});
  }
  return entries;
}

// Changes to a shared folder reach the other sittings late, so two lines added to a log at once
// would clash. The log is therefore shared as a file of its own.
void share_log_as_file(GuestEntry& entry) {
  const std::filesystem::path folder = entry.folder;
  const std::string log = folder / entry.results;
  for (const std::string& shared : std::vector(entry.shared)) {
    const std::string start = folder / shared;
    if (shared.ends_with('/') && log.starts_with(start) &&
        log.find('{', start.size()) == std::string::npos) {
      entry.shared.push_back(shared + log.substr(start.size()));
    }
  }
}

// A recorded game's files are published, and its `before` is not run. The operator must ask for
// that if any of those is their own.
bool runs_differently(const GuestEntry& entry, const GuestEntry& shipped) {
  const auto parts = [](const GuestEntry& of) {
    return std::tie(of.command, of.environment, of.reads, of.files, of.before, of.prepare,
                    of.results, of.scores);
  };
  return parts(entry) != parts(shipped);
}

// An entry that has the name of a shipped entry modifies that entry.
GuestEntry entry_from(const std::string& name, const toml::table& fields,
                      const std::map<std::string, GuestEntry>& shipped) {
  const auto like = shipped.find(daemon::lower_case(fields["like"].value_or(name)));
  if (fields.contains("like") && (like == shipped.end() || !fields["like"].is_string())) {
    std::vector<std::string> names(shipped.size());
    std::ranges::transform(shipped, names.begin(), [](const auto& entry) { return entry.first; });
    throw daemon::EntryFault("like", "like: must be one of " + daemon::joined(names, ", "));
  }
  GuestEntry entry = like == shipped.end() ? GuestEntry{} : like->second;
  if (std::exchange(entry.name, name) != name) {
    // Otherwise two versions would have the same title, and import the same saves.
    entry.title = name;
    entry.old = {.templates = entry.old.templates,
                 .save_as = entry.old.save_as,
                 .save_format = entry.old.save_format};
  }
  const GuestEntry original = entry;
  read_entry(fields, entry);
  const auto says_recorded = [](const auto& field) {
    return daemon::lower_case(field.first.str()) == "recorded";
  };
  if (runs_differently(entry, original) &&
      std::none_of(fields.begin(), fields.end(), says_recorded)) {
    entry.is_recorded = false;
  }
  if (entry.results_format.empty() && !entry.results.empty()) {
    entry.results_format = "xlogfile";
  }
  daemon::check_entry(entry);
  share_log_as_file(entry);
  return entry;
}

// Line numbers are saved here, because a copy of a TOML table loses them.
std::map<std::string, std::size_t> lines_of_fields(const toml::table& entry) {
  std::map<std::string, std::size_t> lines{{"", entry.source().begin.line}};
  for (const auto& [key, node] : entry) {
    const std::string name = daemon::lower_case(key.str());
    lines[name] = node.source().begin.line;
    if (const toml::table* const table = node.as_table()) {
      for (const auto& [inner_key, inner] : *table) {
        lines[name + '.' + daemon::lower_case(inner_key.str())] = inner.source().begin.line;
      }
    }
  }
  return lines;
}

}  // namespace

void GuestEntryReader::add(const toml::node& games, const std::string& file) {
  const auto complain = [&](const toml::node& node) {
    faults_.push_back(
        fmt::format("{}, line {}: a guest game is a table, such as [guests.games.NAME]", file,
                    node.source().begin.line));
  };
  if (!games.is_table()) {
    complain(games);
    return;
  }
  for (const auto& [key, node] : *games.as_table()) {
    if (node.is_table()) {
      sources_[daemon::lower_case(key.str())] = {*node.as_table(), file,
                                                 lines_of_fields(*node.as_table())};
    } else {
      complain(node);
    }
  }
}

daemon::GuestEntries GuestEntryReader::entries(bool takes_installed) const {
  daemon::GuestEntries entries{.faults = faults_};
  if (sources_.empty() && !takes_installed) {
    return entries;
  }
  const auto shipped = read_shipped_entries();
  for (const auto& [name, source] : sources_) {
    try {
      entries.sound.push_back(entry_from(name, source.fields, shipped));
    } catch (const daemon::EntryFault& fault) {
      const std::size_t line =
          source.lines.at(source.lines.contains(fault.field) ? fault.field : "");
      entries.faults.push_back(fmt::format("the guest game {} is off: {}, line {}: {}",
                                           daemon::in_quotes(name), source.file, line,
                                           fault.what()));
    }
  }
  for (const auto& [name, entry] : shipped) {
    if (takes_installed && !sources_.contains(name) &&
        access(entry.command.front().c_str(), X_OK) == 0) {
      entries.sound.push_back(entry);
    }
  }
  std::ranges::sort(entries.sound, {}, &GuestEntry::name);
  if (entries.sound.empty() && entries.faults.empty()) {
    entries.faults.emplace_back(
        "guests.installed is on, but none of nethack-console, crawl, angband, moria and slashem is "
        "installed");
  }
  return entries;
}

}  // namespace gloam::ops
