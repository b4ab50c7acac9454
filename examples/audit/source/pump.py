"""A made-up infusion pump, with one fault on purpose. It is no medical software."""

SOFT_LIMIT, HARD_LIMIT = 50, 100


def rate(dose, weight, concentration):
    return round(dose * weight * 60 / concentration, 1)


def minutes_remaining(volume, flow):
    return round(volume / flow * 60)


class Pump:
    def __init__(self):
        self.flow, self.alarm, self.log = 0, None, []

    def set_rate(self, flow, time="09:00", confirmed=False):
        if flow > HARD_LIMIT:
            return "refused"
        if flow > SOFT_LIMIT and not confirmed:
            return "confirm"
        self.flow = flow
        self.log.append((time, flow))
        return "running"

    def sense(self, pressure=0, battery_minutes=600):
        if pressure > 300:
            self.flow, self.alarm = 0, "occlusion"
        elif battery_minutes < 30:
            self.alarm = "low battery"
