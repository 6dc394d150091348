/** What a source's headers may say about the person, filled in for each call. */
export const USER_PLACEHOLDER = /\$\{user\.(id|email)\}/g;

export const namesUser = (text: string) => text.includes('${user.');

/** What is wrong with how a source's settings refer to people, by the path of each field. */
export function findUserFaults(settings: object, hasSignIn: boolean): string[] {
  return Object.entries(settings).flatMap(([key, value]) => {
    const text = JSON.stringify(value) ?? '';
    if (namesUser(key === 'headers' ? text.replace(USER_PLACEHOLDER, '') : text)) {
      return [
        `${key} can't name the person so: only \${user.id} and \${user.email} work, in headers`,
      ];
    }
    const needsPerson = namesUser(text) || key === 'users' || key === 'oauth';
    return needsPerson && !hasSignIn ? [`${key} needs sign-in, and OIDC_ISSUER is not set`] : [];
  });
}
