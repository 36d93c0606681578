#include "daemon/engines/host/spawn_descriptors.hpp"

#include <fcntl.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>

namespace gloam::daemon {
namespace {

constexpr const char* spawn_failure = "cannot start an engine";

}  // namespace

SpawnDescriptors::SpawnDescriptors() : filler_(checked(eventfd(0, EFD_CLOEXEC), spawn_failure)) {
  for (Descriptor& place : places_) {
    place = Descriptor(
        checked(fcntl(filler_.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1), spawn_failure));
  }
}

int SpawnDescriptors::highest_descriptor() const {
  return std::ranges::max_element(places_, {}, &Descriptor::get)->get();
}

// Replacing an open descriptor cannot fail for lack of free descriptors.
void SpawnDescriptors::empty() {
  for (const Descriptor& place : places_) {
    dup3(filler_.get(), place.get(), O_CLOEXEC);
  }
}

SpawnDescriptors::Load::Load(SpawnDescriptors& reserved, const Numbers& descriptors)
    : reserved_(reserved), lock_(reserved.mutex_) {
  for (std::size_t index = 0; index < descriptors.size(); ++index) {
    checked(dup3(descriptors.at(index), reserved.places_.at(index).get(), O_CLOEXEC),
            spawn_failure);
  }
}

SpawnDescriptors::Numbers SpawnDescriptors::Load::descriptors() const {
  Numbers numbers{};
  std::ranges::transform(reserved_.places_, numbers.begin(), &Descriptor::get);
  return numbers;
}

}  // namespace gloam::daemon
