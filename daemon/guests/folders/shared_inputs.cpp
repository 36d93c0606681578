#include "daemon/guests/folders/shared_inputs.hpp"

#include <algorithm>
#include <set>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/folders/bones_pool.hpp"
#include "daemon/guests/folders/players_files.hpp"

namespace gloam::daemon {
namespace {

constexpr std::size_t most_given_bytes = 16 * 1024;
constexpr std::size_t most_merged_bytes = 1024 * 1024;

bool is_binary(const std::string& contents) { return contents.find('\0') != std::string::npos; }

// A game's result is read from its `results` or `scores`, so those begin empty.
std::vector<std::string> shared_with_recorded(const GuestEntry& entry) {
  std::vector<std::string> paths =
      entry.results.empty() ? std::vector<std::string>() : entry.shared;
  const std::filesystem::path folder = entry.folder;
  std::erase_if(paths, [&](const std::string& path) {
    return (folder / entry.results).string().starts_with((folder / path).string());
  });
  return paths;
}

// Crawl names the score, and NetHack has it after the version.
std::optional<std::int64_t> score_in_line(const std::string& line) {
  const std::size_t named = line.find(":sc=");
  const std::size_t start = named == std::string::npos ? line.find(' ') + 1 : named + 4;
  return protocol::parse_integer(line.substr(start, line.find_first_of(": ", start) - start));
}

}  // namespace

std::string merged_file(const std::string& current, const std::string& given,
                        const std::string& left) {
  if (current == given || is_binary(current) || is_binary(left)) {
    return current == given ? left : current;
  }
  const auto line_set = [](const std::string& text) {
    const std::vector<std::string> lines = lines_of(text);
    return std::set(lines.begin(), lines.end());
  };
  const auto were = line_set(given);
  const auto are = line_set(left);
  std::vector<std::string> lines = lines_of(current);
  std::erase_if(
      lines, [&](const std::string& line) { return were.contains(line) && !are.contains(line); });
  std::ranges::copy_if(lines_of(left), std::back_inserter(lines),
                       [&](const std::string& line) { return !were.contains(line); });
  if (std::ranges::all_of(
          lines, [](const std::string& line) { return score_in_line(line).has_value(); })) {
    std::ranges::stable_sort(lines, std::greater(), score_in_line);
  }
  std::string text;
  for (const std::string& line : lines) {
    if (text.size() + line.size() < most_merged_bytes) {
      (text += line) += '\n';
    }
  }
  return text;
}

FolderFiles shared_inputs(const GuestPaths& places, const GuestEntry& entry) {
  FolderFiles files = BonesPool(places, entry).sample();
  for (const std::string& path : shared_with_recorded(entry)) {
    if (path.ends_with('/')) {
      for (auto& [name, contents] : BonesPool(places.shared(entry) / without_root(path)).sample()) {
        files[path + name] = std::move(contents);
      }
    } else if (const auto part =
                   read_below(places.shared(entry), without_root(path), 0, most_given_bytes);
               part && part->size > 0) {
      if (std::ssize(part->bytes) == part->size) {
        files[path] = part->bytes;
      } else if (!is_binary(part->bytes)) {
        files[path] = part->bytes.substr(0, part->bytes.rfind('\n') + 1);
      }
    }
  }
  return files;
}

void pass_on_shared(const GuestPaths& places, const GuestEntry& entry, const LeftFiles& left,
                    const std::string& draft_name) {
  FolderFiles changed = left.for_others;
  const BonesPool bones(places, entry);
  bones.update(bones.extract(changed), draft_name);
  for (const std::string& path : shared_with_recorded(entry)) {
    const std::filesystem::path place = places.shared(entry) / without_root(path);
    if (path.ends_with('/')) {
      FolderFiles inside;
      for (const auto& [name, contents] : changed) {
        if (name.starts_with(path)) {
          inside[name.substr(path.size())] = contents;
        }
      }
      BonesPool(place).update(inside, draft_name);
    } else if (const auto current =
                   read_below(places.shared(entry), without_root(path), 0, most_merged_bytes);
               current && changed.contains(path)) {
      // It is written in place, since a hosted game may have this very file mounted.
      write_file(place, merged_file(current->bytes,
                                    left.as_given.contains(path) ? left.as_given.at(path) : "",
                                    changed.at(path)));
    }
  }
}

}  // namespace gloam::daemon
