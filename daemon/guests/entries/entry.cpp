#include "daemon/guests/entries/entry.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <csignal>

namespace gloam::daemon {

GuestEntry entry_named(const GuestEntries& entries, const std::string& name) {
  const auto found = std::ranges::find(entries.sound, name, &GuestEntry::name);
  return found == entries.sound.end() ? GuestEntry{.name = name} : *found;
}

std::string filled_in(std::string_view pattern, const std::map<std::string, std::string>& values) {
  std::string text;
  while (!pattern.empty()) {
    const std::size_t end = pattern.front() == '{' ? pattern.find('}') : std::string_view::npos;
    const auto value = end == std::string_view::npos
                           ? values.end()
                           : values.find(std::string(pattern.substr(1, end - 1)));
    text += value == values.end() ? pattern.substr(0, 1) : value->second;
    pattern.remove_prefix(value == values.end() ? 1 : end + 1);
  }
  return text;
}

std::string log_format_of(const GuestEntry& entry) {
  return !entry.results.empty() ? entry.results_format : entry.is_recorded ? "xlogfile" : "";
}

bool is_discarded(const GuestEntry& entry, const std::string& path) {
  return std::ranges::count(entry.shared, path) > 0 ||
         std::ranges::any_of(entry.discard, [&](const std::string& pattern) {
           return fnmatch((pattern.ends_with('/') ? pattern + '*' : pattern).c_str(), path.c_str(),
                          0) == 0;
         });
}

int save_signal_of(const GuestEntry& entry) {
  const std::string& name = entry.save_signal;
  return name == "TERM" ? SIGTERM : name == "INT" ? SIGINT : name == "QUIT" ? SIGQUIT : SIGHUP;
}

std::map<std::string, std::string> player_values(const GuestEntry& entry,
                                                 const std::string& player) {
  std::string plain_name = player;
  std::ranges::replace(plain_name, '-', '_');
  return {{"name", player},
          {"plain_name", plain_name},
          {"initial", player.substr(0, 1)},
          {"uid", std::to_string(entry.uid)}};
}

std::map<std::string, std::string> environment_of(const GuestEntry& entry,
                                                  const std::string& player) {
  std::map<std::string, std::string> environment = entry.environment;
  // A key's bytes come all at once, so curses need not wait a second after Esc.
  environment.insert({{"HOME", entry.folder},
                      {"USER", player},
                      {"LOGNAME", player},
                      {"PATH", "/usr/bin:/bin:/usr/games"},
                      {"LANG", "C.UTF-8"},
                      {"TZ", "UTC"},
                      {"TERM", guest_terminal_name},
                      {"ESCDELAY", "20"}});
  for (auto& [name, value] : environment) {
    value = filled_in(value, player_values(entry, player));
  }
  return environment;
}

std::string passwd_of(const GuestEntry& entry, const std::string& player) {
  return player + ":x:" + std::to_string(entry.uid) + ':' + std::to_string(guest_group) +
         "::" + filled_in(entry.folder, player_values(entry, player)) + ":/bin/sh\n";
}

}  // namespace gloam::daemon
