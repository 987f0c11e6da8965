// The peer: a Khepera roams among six boxes in Enki, and does not learn. Prints steps per CPU-second.
// Enki's units are centimetres and seconds.
#include <enki/PhysicalEngine.h>
#include <enki/robots/khepera/Khepera.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

using namespace Enki;

// Center x, center y, width and height.
const double BOXES[6][4] = {{25, 25, 12, 12}, {75, 22, 16, 8},  {50, 50, 10, 10},
                            {22, 72, 8, 18},  {76, 76, 12, 12}, {80, 48, 8, 10}};
const double TURN[8] = {-0.9, -3.0, -6.0, -4.5, 2.4, 0.9, 0.15, -0.15};
const double FORWARD[8] = {0, -0.4, -1.0, -1.0, -0.4, 0, 0.1, 0.1};
const double PERIOD = 0.05, SPEED = 8.0, CEILING = 1200.0;

// Enki 1.6.99 keeps the last value of a ray that hits nothing, unless it is cleared.
struct Rays : IRSensor {
    static void clear(IRSensor& sensor) {
        auto& values = sensor.*(&Rays::rayValues);
        std::fill(values.begin(), values.end(), 0.0);
    }
};

int main(int, char** arguments) {
    World world(100, 100);
    world.setRandomSeed(1);
    for (const auto& box : BOXES) {
        auto* solid = new PhysicalObject();
        solid->setRectangular(box[2], box[3], 5, -1);  // A negative mass is immovable.
        solid->pos = Point(box[0], box[1]);
        world.addObject(solid);
    }
    auto* robot = new Khepera();
    robot->setCylindric(2.75, 5, 80);
    robot->pos = Point(50, 15);
    robot->angle = 0.7;
    world.addObject(robot);
    IRSensor* sensors[8] = {&robot->infraredSensor0, &robot->infraredSensor1,
                            &robot->infraredSensor2, &robot->infraredSensor3,
                            &robot->infraredSensor4, &robot->infraredSensor5,
                            &robot->infraredSensor6, &robot->infraredSensor7};

    const long steps = std::atol(arguments[1]);
    const std::clock_t start = std::clock();
    for (long step = 0; step < steps; ++step) {
        double turn = 0, forward = 1;
        for (int index = 0; index < 8; ++index) {
            const double nearness = sensors[index]->getValue() / CEILING;
            turn += TURN[index] * nearness;
            forward += FORWARD[index] * nearness;
            Rays::clear(*sensors[index]);
        }
        robot->leftSpeed = SPEED * std::clamp(forward - turn, -1.0, 1.0);
        robot->rightSpeed = SPEED * std::clamp(forward + turn, -1.0, 1.0);
        world.step(PERIOD, 1);
    }
    std::printf("%.0f\n", double(steps) * CLOCKS_PER_SEC / (std::clock() - start));
}
