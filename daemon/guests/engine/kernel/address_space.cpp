#include "daemon/guests/engine/kernel/address_space.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "daemon/guests/engine/kernel/call.hpp"
#include "daemon/guests/pinned/pinned_program.hpp"

namespace gloam::guest_engine {

namespace {

// Linux puts nothing of the engine's own here.
constexpr std::uint64_t first_layer = std::uint64_t{1} << 45;
constexpr std::uint64_t layer_bytes = std::uint64_t{1} << 36;
constexpr std::uint64_t heap_offset = std::uint64_t{1} << 32;
constexpr std::uint64_t mappings_offset = std::uint64_t{1} << 34;

// The game must never see the host run short, or a replay on another host would differ.
void require_memory(bool was_given) {
  if (!was_given) {
    throw std::bad_alloc();
  }
}

}  // namespace

AddressSpace::AddressSpace(std::size_t layer)
    : start_(first_layer + layer * layer_bytes),
      is_first_(layer == 0),
      heap_end_(start_ + heap_offset) {
  map(stack_top() - stack_bytes, stack_bytes, PROT_READ | PROT_WRITE, {});
}

AddressSpace::~AddressSpace() {
  for (const auto& [start, region] : regions_) {
    munmap(in_guest<void>(start), region.end - start);
  }
}

// A program that was linked for a fixed address lies below the engine.
void AddressSpace::check_range(std::uint64_t address, std::uint64_t length) const {
  require(address % page_bytes == 0 && length > 0 && length < layer_bytes, EINVAL);
  const bool is_low = is_first_ && address >= 0x10000 && address < daemon::engine_address &&
                      address + length <= daemon::engine_address;
  require(is_low || (address >= start_ && address - start_ <= layer_bytes - length), ENOMEM);
}

std::uint64_t AddressSpace::free_place(std::uint64_t length) const {
  std::uint64_t place = start_ + mappings_offset;
  for (auto region = regions_.lower_bound(place);
       region != regions_.end() && region->first - place < length; ++region) {
    place = region->second.end;
  }
  return place;
}

std::uint64_t AddressSpace::map(std::uint64_t address, std::uint64_t length, int protection,
                                Contents contents) {
  length = whole_pages(length);
  address = address == 0 ? free_place(length) : address;
  check_range(address, length);
  void* const place = in_guest<void>(address);
  const std::string_view bytes = contents.bytes.substr(0, length);
  const bool is_copied = !contents.is_pinned && !bytes.empty();
  // A host may forbid making memory executable, but the pinned pages already are.
  const int without_running = protection & ~PROT_EXEC;
  require_memory(mmap(place, length, is_copied ? PROT_READ | PROT_WRITE : without_running,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == place);
  if (is_copied) {
    std::memcpy(place, bytes.data(), bytes.size());
    require_memory(mprotect(place, length, without_running) == 0);
  } else if (const std::uint64_t size = whole_pages(bytes.size()); size > 0) {
    require_memory(mremap(const_cast<char*>(bytes.data()), size, size,
                          MREMAP_MAYMOVE | MREMAP_FIXED | MREMAP_DONTUNMAP, place) == place);
    require_memory(protection == (PROT_READ | PROT_EXEC) ||
                   mprotect(place, size, without_running) == 0);
  }
  forget(address, address + length);
  regions_[address] = {address + length, protection};
  return address;
}

void AddressSpace::unmap(std::uint64_t address, std::uint64_t length) {
  length = whole_pages(length);
  check_range(address, length);
  require_memory(munmap(in_guest<void>(address), length) == 0);
  forget(address, address + length);
}

void AddressSpace::protect(std::uint64_t address, std::uint64_t length, int protection) {
  length = whole_pages(length);
  check_range(address, length);
  require((protection & PROT_EXEC) == 0, EACCES);
  require(mprotect(in_guest<void>(address), length, protection) == 0, ENOMEM);
  forget(address, address + length);
  regions_[address] = {address + length, protection};
}

void AddressSpace::forget(std::uint64_t start, std::uint64_t end) {
  for (const std::uint64_t edge : {start, end}) {
    if (auto next = regions_.lower_bound(edge);
        next != regions_.begin() && std::prev(next)->second.end > edge) {
      Region& cut = std::prev(next)->second;
      regions_[edge] = cut;
      cut.end = edge;
    }
  }
  regions_.erase(regions_.lower_bound(start), regions_.lower_bound(end));
}

std::uint64_t AddressSpace::move_heap_end(std::uint64_t wanted) {
  if (wanted < start_ + heap_offset || wanted >= start_ + mappings_offset) {
    return heap_end_;
  }
  const std::uint64_t before = whole_pages(heap_end_);
  const std::uint64_t after = whole_pages(wanted);
  if (after > before) {
    map(before, after - before, PROT_READ | PROT_WRITE, {});
  } else if (after < before) {
    unmap(after, before - after);
  }
  return heap_end_ = wanted;
}

AddressSpace::Snapshot AddressSpace::snapshot(std::uint64_t stack_pointer) const {
  constexpr std::uint64_t red_zone = 128;
  Snapshot taken{.heap_end = heap_end_};
  for (const auto& [start, region] : regions_) {
    const bool is_stack =
        region.end == stack_top() && stack_pointer - red_zone > start && stack_pointer < region.end;
    const std::uint64_t first = is_stack ? stack_pointer - red_zone : start;
    if ((region.protection & PROT_WRITE) != 0) {
      taken.pieces.emplace_back(first, std::string(in_guest<char>(first), region.end - first));
    }
  }
  return taken;
}

// A page that is only read stays shared, so only those that differ are written.
void AddressSpace::restore(const Snapshot& snapshot) {
  move_heap_end(snapshot.heap_end);
  for (const auto& [start, bytes] : snapshot.pieces) {
    for (std::size_t offset = 0; offset < bytes.size(); offset += page_bytes) {
      const std::string_view piece = std::string_view(bytes).substr(offset, page_bytes);
      if (char* const place = in_guest<char>(start + offset);
          piece != std::string_view(place, piece.size())) {
        piece.copy(place, piece.size());
      }
    }
  }
}

}  // namespace gloam::guest_engine
