/* Powers and logarithms that give the same bits on every machine, to about 15 digits. */
#ifndef SIM_BASE_EXPONENTIAL_H
#define SIM_BASE_EXPONENTIAL_H

/* Always finite: 0 below -700 and for NaN, and above 700 what it is there. */
double sim_exp(double x);
/* Always finite: 0, what is below it and NaN count as the least normal number. */
double sim_log(double x);
/* 0 unless `base` is above 0. */
double sim_pow(double base, double exponent);

#endif
