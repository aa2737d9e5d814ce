// Barriers with a result, for a form in which all threads come to each barrier and only some of them are active.

// A ballot counts in its own box, and empties that of the one before last, so that emptying needs no barrier.
typedef struct {
  int boxes[3];
} cu_votes;

// Returns the number of the first ballot.
static CU2CL_ON_SHARED int cu_open_votes(local cu_votes* votes) {
  if (cu_item_rank() == 0) votes->boxes[0] = votes->boxes[1] = 0;
  cu_syncthreads();
  return 0;
}

static CU2CL_ON_SHARED int cu_close_ballot(local cu_votes* votes, int* ballot) {
  cu_syncthreads();
  const int count = votes->boxes[*ballot];
  if (cu_item_rank() == 0) votes->boxes[(*ballot + 2) % 3] = 0;
  *ballot = (*ballot + 1) % 3;
  return count;
}

static CU2CL_ON_SHARED int cu_syncthreads_count_of_active(local cu_votes* votes, int* ballot, bool isActive,
                                                          int holds) {
  if (isActive && holds) atomic_inc(&votes->boxes[*ballot]);
  return cu_close_ballot(votes, ballot);
}
static CU2CL_ON_SHARED int cu_syncthreads_or_of_active(local cu_votes* votes, int* ballot, bool isActive, int holds) {
  if (isActive && holds) votes->boxes[*ballot] = 1;
  return cu_close_ballot(votes, ballot);
}
static CU2CL_ON_SHARED int cu_syncthreads_and_of_active(local cu_votes* votes, int* ballot, bool isActive, int holds) {
  return !cu_syncthreads_or_of_active(votes, ballot, isActive, !holds);
}
