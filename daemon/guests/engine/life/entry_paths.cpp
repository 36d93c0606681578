#include "daemon/guests/engine/life/entry_paths.hpp"

#include <fnmatch.h>

#include <algorithm>

namespace gloam::guest_engine {

std::string EntryPaths::whole(const std::string& given) const {
  const auto values = player_values(entry_, player_);
  return FileTree::resolved(daemon::filled_in(entry_.folder, values),
                            daemon::filled_in(given, values));
}

std::optional<std::string> EntryPaths::in_folder(const std::string& path) const {
  const std::string folder = whole(".") + '/';
  return path.starts_with(folder) ? std::optional(path.substr(folder.size())) : std::nullopt;
}

bool EntryPaths::is_save(const std::string& path) const {
  return !entry_.save_name.empty() &&
         fnmatch(entry_.save_name.c_str(), path.substr(path.rfind('/') + 1).c_str(), 0) == 0;
}

bool EntryPaths::is_options(const std::string& path) const {
  return !entry_.options.empty() && path == whole(entry_.options);
}

bool EntryPaths::is_kept(const std::string& path) const {
  return std::ranges::any_of(entry_.keeps,
                             [&](const std::string& kept) { return path == whole(kept); });
}

std::optional<std::string> EntryPaths::name_for_others(const std::string& path) const {
  for (const std::string& pattern : entry_.bones) {
    if (fnmatch(whole(pattern).c_str(), path.c_str(), FNM_PATHNAME) == 0) {
      return in_folder(path);
    }
  }
  for (const std::string& shared : entry_.shared) {
    const std::string start = whole(shared) + (shared.ends_with('/') ? "/" : "");
    if (shared.ends_with('/') ? path.starts_with(start) : path == start) {
      return shared + path.substr(start.size());
    }
  }
  return std::nullopt;
}

bool EntryPaths::is_ordinary_input(const std::string& path) const {
  return is_options(path) || is_kept(path) || name_for_others(path);
}

daemon::LeftFiles EntryPaths::left_of(const Files& files, const Files& given,
                                      bool has_ended) const {
  daemon::LeftFiles left;
  // All of it must fit in one reply, beside the dump.
  std::size_t room = has_ended ? 2 << 20 : std::string::npos;
  const auto add = [&](daemon::LeftFiles::Files& place, const std::string& name,
                       const std::string& contents) {
    if (const std::size_t size = name.size() + contents.size() + 8; size <= room) {
      room -= size;
      place[name] = contents;
    }
  };
  for (const auto& [path, contents] : given) {
    if (const auto name = name_for_others(path);
        name && has_ended && (!files.contains(path) || files.at(path) != contents)) {
      add(left.as_given, *name, contents);
      add(left.for_others, *name, "");
    }
  }
  for (const auto& [path, contents] : files) {
    const bool is_changed = given.contains(path) ? given.at(path) != contents : !contents.empty();
    const auto own = path.ends_with('/') ? std::nullopt : in_folder(path);
    if (const auto name = name_for_others(path)) {
      if (has_ended && is_changed) {
        add(left.for_others, *name, contents);
      }
    } else if (own && (is_options(path) ? is_changed
                       : has_ended      ? is_kept(path)
                                        : !is_discarded(entry_, *own))) {
      add(left.own, *own, contents);
    }
  }
  return left;
}

}  // namespace gloam::guest_engine
