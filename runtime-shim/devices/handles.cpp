#include "devices/handles.h"

#include "devices/devices.h"

namespace cu2cl::runtime {

std::shared_ptr<Event> eventOf(cudaEvent_t handle) {
  devices();  // With no device, or late in the exit, that is the error.
  std::shared_ptr<Event> event = EventTable::instance().at(handle);
  event->context().checkUsable();
  return event;
}

}  // namespace cu2cl::runtime
