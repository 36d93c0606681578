#include "daemon/engine_host/hatch.hpp"

#include <fcntl.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>

namespace gloam::daemon {
namespace {

constexpr const char* hatch_failure = "cannot start an engine";

}  // namespace

Hatch::Hatch() : filler_(checked(eventfd(0, EFD_CLOEXEC), hatch_failure)) {
  for (Descriptor& place : places_) {
    place = Descriptor(
        checked(fcntl(filler_.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1), hatch_failure));
  }
}

int Hatch::highest_descriptor() const {
  return std::ranges::max_element(places_, {}, &Descriptor::get)->get();
}

// Replacing an open descriptor with another cannot fail for want of room.
void Hatch::empty() {
  for (const Descriptor& place : places_) {
    dup3(filler_.get(), place.get(), O_CLOEXEC);
  }
}

Hatch::Load::Load(Hatch& hatch, const Numbers& descriptors) : hatch_(hatch), lock_(hatch.mutex_) {
  for (std::size_t index = 0; index < descriptors.size(); ++index) {
    checked(dup3(descriptors.at(index), hatch.places_.at(index).get(), O_CLOEXEC), hatch_failure);
  }
}

Hatch::Numbers Hatch::Load::descriptors() const {
  Numbers numbers{};
  std::ranges::transform(hatch_.places_, numbers.begin(), &Descriptor::get);
  return numbers;
}

}  // namespace gloam::daemon
