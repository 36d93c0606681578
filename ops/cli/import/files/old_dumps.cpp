#include "ops/cli/import/files/old_dumps.hpp"

#include "daemon/base/system/refusal.hpp"
#include "ops/cli/import/files/claims.hpp"
#include "ops/cli/import/old_server/path_pattern.hpp"

namespace gloam::ops {
namespace {

/// The keys are the dumps' paths without a packing suffix.
std::map<std::string_view, const std::string*> dumps_matching(const OldTree& tree,
                                                              const daemon::GuestEntry& entry,
                                                              const daemon::ResultLine& line) {
  auto values = line.values();
  // A player can choose some of a line's words, which must not become a pattern.
  std::erase_if(values, [](const auto& value) {
    return value.second.find_first_of("*{") != std::string::npos;
  });
  values["initial"] = line.result().player.substr(0, 1);
  std::map<std::string_view, const std::string*> found;
  for (const std::string& unfilled : entry.old.dumps) {
    const std::string pattern = daemon::filled_in(unfilled, values);
    for (const std::string& path : tree.starting_with(fixed_start(pattern))) {
      const std::string_view bare = without_packing_suffix(path);
      if (!names_by_pattern(without_packing_suffix(pattern), bare).empty()) {
        found.emplace(bare, &path);
      }
    }
  }
  return found;
}

std::string dump_text(OldFile file) {
  constexpr std::size_t most_bytes = std::size_t{1} << 20;
  std::string text;
  for (std::string piece; !(piece = file.expanded(65536)).empty();) {
    text += piece;
    if (text.size() > most_bytes) {
      throw daemon::Refusal("it is larger than 1 MiB");
    }
  }
  if (text.empty()) {
    throw daemon::Refusal("it is empty");
  }
  return text;
}

}  // namespace

std::optional<std::string> old_dump_of(const FileImport& import, const daemon::GuestEntry& entry,
                                       const daemon::ResultLine& line) {
  const auto found = dumps_matching(import.tree, entry, line);
  if (found.empty()) {
    return std::nullopt;
  }
  const std::string& path = *found.begin()->second;
  FileCounts& counts = import.report.counts(entry.name, "dumps");
  try {
    if (found.size() > 1) {
      throw daemon::Refusal(*found.rbegin()->second + " could be the same game's dump");
    }
    std::string text = dump_text(import.tree.open(path));
    ++counts.added;
    counts.places.insert(place_of(path, line.result().player));
    return text;
  } catch (const daemon::Refusal& refusal) {
    ++counts.refused;
    import.report.refuse_among(entry.name + " dumps that cannot be used", path, refusal.what());
    return std::nullopt;
  }
}

}  // namespace gloam::ops
