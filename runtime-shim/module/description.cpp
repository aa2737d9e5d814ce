#include "module/description.h"
