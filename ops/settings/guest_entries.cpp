#include "ops/settings/guest_entries.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <functional>

#include "daemon/guests/entries/entry_check.hpp"
#include "daemon/system/spelling.hpp"
#include "daemon/system/text.hpp"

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
  if (!node.is_integer()) {
    throw std::runtime_error("must be a whole number");
  }
  number = node.as_integer()->get();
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

// It adds to what `like` gave.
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

void read_fields(const toml::table& table, const FieldReaders& readers) {
  for (const auto& [key, node] : table) {
    const std::string name = daemon::lower_case(key.str());
    const auto& [nearest, read] = *std::ranges::min_element(readers, {}, [&](const auto& known) {
      return daemon::edit_distance(std::string_view(name).substr(0, 64), known.first);
    });
    if (nearest != name && node.is_table() && name.find_first_of("0123456789") == 0) {
      throw std::runtime_error("its name cannot have a dot in it");
    }
    if (nearest != name) {
      throw std::runtime_error(fmt::format("there is no field {}; the nearest is {}",
                                           daemon::in_quotes(key.str()), nearest));
    }
    try {
      read(node);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("{}: {}", name, error.what()));
    }
  }
}

void read_old_places(const toml::node& node, daemon::OldPlaces& old) {
  if (!node.is_table()) {
    throw std::runtime_error("must be a table");
  }
  read_fields(*node.as_table(), {{"saves", into(old.saves)},
                                 {"save_as", into(old.save_as)},
                                 {"options", into(old.options)},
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
               {"charset", into(entry.charset)},
               {"folder", into(entry.folder)},
               {"uid", into(entry.uid)},
               {"reads", [&](const toml::node& node) { read_readable(node, entry.reads); }},
               {"files", into(entry.files)},
               {"make", into(entry.make)},
               {"discard", into(entry.discard)},
               {"shared", into(entry.shared)},
               {"bones", into(entry.bones)},
               {"caches", into(entry.caches)},
               {"prepare", into(entry.prepare)},
               {"before", into(entry.before)},
               {"save_keys", into(entry.save_keys)},
               {"save_signal", into(entry.save_signal)},
               {"options", into(entry.options)},
               {"default_options", into(entry.default_options)},
               {"results", into(entry.results)},
               {"results_format", into(entry.results_format)},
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

// An entry with a shipped one's name changes that one.
GuestEntry entry_from(const std::string& name, const toml::table& fields,
                      const std::map<std::string, GuestEntry>& shipped) {
  const auto like = shipped.find(daemon::lower_case(fields["like"].value_or(name)));
  if (fields.contains("like") && (like == shipped.end() || !fields["like"].is_string())) {
    throw std::runtime_error("like: must be nethack, crawl or angband");
  }
  GuestEntry entry = like == shipped.end() ? GuestEntry{} : like->second;
  if (std::exchange(entry.name, name) != name) {
    // Or two versions would be called the same, and import the same saves.
    entry.title = name;
    entry.old = {.save_as = entry.old.save_as};
  }
  read_entry(fields, entry);
  if (entry.results_format.empty() && !entry.results.empty()) {
    entry.results_format = "xlogfile";
  }
  daemon::check_entry(entry);
  return entry;
}

}  // namespace

void GuestEntryReader::add(const toml::node& games, const std::string& file) {
  const auto place_of = [&](const toml::node& node) {
    return fmt::format("{}, line {}", file, node.source().begin.line);
  };
  const auto complain = [&](const toml::node& node) {
    faults_.push_back(place_of(node) + ": a guest game is a table, such as [guests.games.NAME]");
  };
  if (!games.is_table()) {
    complain(games);
    return;
  }
  for (const auto& [key, node] : *games.as_table()) {
    if (node.is_table()) {
      sources_[daemon::lower_case(key.str())] = {*node.as_table(), place_of(node)};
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
    } catch (const std::runtime_error& error) {
      entries.faults.push_back(fmt::format("the guest game {} is off: {}: {}",
                                           daemon::in_quotes(name), source.place, error.what()));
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
        "guests.installed is on, but none of nethack-console, crawl and angband is installed");
  }
  return entries;
}

}  // namespace gloam::ops
