#include "game/protocol/ledger/log_tree.hpp"

#include <algorithm>
#include <string>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {
namespace {

Hash16 half_digest(std::initializer_list<std::string_view> parts) {
  return to_hash16(view(digest_parts(parts)).substr(0, sizeof(Hash16)));
}

constexpr std::uint8_t mask_at_depth(std::size_t depth) { return 0x80U >> (depth % 8); }

bool turns_right(const Hash16& position, std::size_t depth) {
  return (position.at(depth / 8) & mask_at_depth(depth)) != 0;
}

TreeLeaf leaf_for(std::int64_t round, const LogState& state) {
  return {tree_position(state.salt, round),
          half_digest({"gloam log value", view(state.salt), std::to_string(round),
                       std::to_string(state.event_count), view(state.log_hash)})};
}

Hash16 leaf_hash(const TreeLeaf& leaf) {
  return half_digest({"gloam log leaf", view(leaf.position), view(leaf.value)});
}

Hash16 branch_hash(const Hash16& left, const Hash16& right) {
  return half_digest({"gloam log branch", view(left), view(right)});
}

struct PlacedState {
  TreeLeaf leaf;
  LogState state;
};

/// The states are sorted by position.
using Subtree = std::span<const PlacedState>;

std::vector<PlacedState> placed_states(std::int64_t round, std::span<const LogState> states) {
  std::vector<PlacedState> placed;
  placed.reserve(states.size());
  for (const LogState& state : states) {
    placed.push_back({leaf_for(round, state), state});
  }
  std::ranges::sort(placed, {}, [](const PlacedState& one) { return one.leaf.position; });
  return placed;
}

std::array<Subtree, 2> halves_of(Subtree tree, std::size_t depth) {
  if (depth >= deepest_tree) {
    throw FormatError("a tree of logs has one game twice");
  }
  const auto middle = std::ranges::partition_point(
      tree, [&](const PlacedState& one) { return !turns_right(one.leaf.position, depth); });
  return {Subtree(tree.begin(), middle), Subtree(middle, tree.end())};
}

Hash16 subtree_hash(Subtree tree, std::size_t depth) {
  if (tree.size() < 2) {
    return tree.empty() ? Hash16{} : leaf_hash(tree.front().leaf);
  }
  const auto [left, right] = halves_of(tree, depth);
  return branch_hash(subtree_hash(left, depth + 1), subtree_hash(right, depth + 1));
}

/// Returns the subtree's hash, and fills in its parts' paths from this depth down.
Hash16 cut_into_parts(Subtree tree, std::size_t depth, Hash16 first, std::vector<TreePart>& parts) {
  constexpr std::size_t most_in_part = 32;
  if (tree.size() <= most_in_part) {
    parts.push_back({.first_position = first, .path = std::vector<Hash16>(depth)});
    for (const PlacedState& one : tree) {
      parts.back().states.push_back(one.state);
    }
    return subtree_hash(tree, depth);
  }
  const auto [left, right] = halves_of(tree, depth);
  const std::size_t left_begin = parts.size();
  const Hash16 left_hash = cut_into_parts(left, depth + 1, first, parts);
  const std::size_t right_begin = parts.size();
  first.at(depth / 8) |= mask_at_depth(depth);
  const Hash16 right_hash = cut_into_parts(right, depth + 1, first, parts);
  for (std::size_t index = left_begin; index < parts.size(); ++index) {
    parts[index].path[depth] = index < right_begin ? right_hash : left_hash;
  }
  return branch_hash(left_hash, right_hash);
}

}  // namespace

std::string_view view(const Hash16& hash) {
  return {reinterpret_cast<const char*>(hash.data()), hash.size()};
}

Hash16 to_hash16(std::string_view bytes) {
  Hash16 hash{};
  if (bytes.size() != hash.size()) {
    throw FormatError("a hash in a tree of logs is not 16 bytes long");
  }
  std::ranges::copy(bytes, hash.begin());
  return hash;
}

Hash16 log_salt(const Setup& setup) {
  return half_digest({"gloam log salt", view(setup.seed.action), std::to_string(setup.id)});
}

Hash16 extend_log_hash(const Hash16& earlier, std::string_view encoded_events) {
  return half_digest({"gloam log part", view(earlier), encoded_events});
}

Hash16 tree_position(const Hash16& salt, std::int64_t round) {
  return half_digest({"gloam log position", view(salt), std::to_string(round)});
}

LogTree build_log_tree(std::int64_t round, std::span<const LogState> states) {
  LogTree tree;
  tree.root = cut_into_parts(placed_states(round, states), 0, {}, tree.parts);
  return tree;
}

TreeProof prove_in_tree(std::int64_t round, const TreePart& part, const Hash16& salt) {
  const Hash16 position = tree_position(salt, round);
  const std::vector<PlacedState> placed = placed_states(round, part.states);
  TreeProof proof{.path = part.path};
  Subtree tree = placed;
  while (tree.size() > 1) {
    const std::size_t depth = proof.path.size();
    const auto [left, right] = halves_of(tree, depth);
    const bool is_right = turns_right(position, depth);
    proof.path.push_back(subtree_hash(is_right ? left : right, depth + 1));
    tree = is_right ? right : left;
  }
  if (!tree.empty() && tree.front().leaf.position == position) {
    proof.event_count = tree.front().state.event_count;
  } else if (!tree.empty()) {
    proof.other = tree.front().leaf;
  }
  return proof;
}

bool leads_to_root(const TreeProof& proof, std::int64_t round, const Hash16& salt,
                   const Hash16& log_hash, std::string_view root_in_hex) {
  const TreeLeaf own = leaf_for(round, {salt, proof.event_count, log_hash});
  if (proof.path.size() > deepest_tree || (proof.other && proof.other->position == own.position)) {
    return false;
  }
  Hash16 hash = proof.event_count > 0 ? leaf_hash(own)
                : proof.other         ? leaf_hash(*proof.other)
                                      : Hash16{};
  for (std::size_t depth = proof.path.size(); depth-- > 0;) {
    hash = turns_right(own.position, depth) ? branch_hash(proof.path[depth], hash)
                                            : branch_hash(hash, proof.path[depth]);
  }
  return to_hex(view(hash)) == root_in_hex;
}

}  // namespace gloam::protocol
