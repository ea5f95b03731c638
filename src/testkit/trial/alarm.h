/* Signals as something to poll for, so that a trial can end its programs before it ends itself. */
#ifndef ABP_TESTKIT_TRIAL_ALARM_H
#define ABP_TESTKIT_TRIAL_ALARM_H

/* Gives a descriptor that can be read when a child ends or we are told to. 0 or an errno value. */
int trial_alarm_set(int *fd);

/* Empties it, and returns the signal that told us to end, or 0. */
int trial_alarm_heard(void);

/* Puts all as it was, and then obeys such a signal. */
void trial_alarm_clear(void);

#endif
